import { book, xhtml } from '../../epub/books.js';

const doctype = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd">';

export default book({
  version: 2,
  chapters: {
    'one.html': `\ufeff${xhtml('\r\n<h1>The caf&eacute;</h1>\r\n<p>Tea&nbsp;&mdash; <i>and</i>\r\nbuns.</p>', { doctype })}`,
    'broken.html': xhtml('<p><a id="x"/>Fish & chips<br>for <b>two</b><p>Never closed', { head: '<script src="a.js"/>' }),
  },
});
