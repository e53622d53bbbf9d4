import { book, xhtml } from '../../epub/books.js';

const first = `<h1 id="top"><a id="start"/>Leaving <em>port</em></h1>
<p><span class="dropcap" id="cap">T</span><span class="caps">he ferry</span> left in <b>heavy <i>grey</i></b> rain.<a epub:type="noteref" id="r1" href="caf%C3%A9.xhtml#n1"><sup>1</sup></a></p>
<div>Bare text <p>around a block</p> and <![CDATA[a <tail>]]><!-- a comment --> after it.</div>
<p>The <abbr title="harbour master">HM</abbr> saw <img src="cover.png" alt="A flag"/> and <a href="#top" title="Back to the top"><img src="cover.png" alt="An arrow"/></a><span epub:type="pagebreak" id="p2" title="2"/> in <code>port()</code>.</p>
<p class="stanza"><br/>One wave,<br/>two waves,<br/>three.<br/></p>
<div>A first thought.<br/><br/>A second,<br/>and a third.</div>
<p>${'A line that goes on for a good long while, as lines in a chapter of breaks do. '.repeat(9)}<br/>${'Another line of the same kind, which is also far from short. '.repeat(14)}<br/>The last.</p>
<p><ruby id="yama">山<rp>(</rp><rt>やま</rt><rp>)</rp></ruby>に<ruby>登<rt>のぼ</rt></ruby>る</p>
<p>A wo<a id="inside"/>rd, <span>ano</span><span>ther</span> and <span translate="no">Acme</span>.</p>
<ul><li>Rope<ul><li>Thin</li></ul>and tar</li><li><a href="#top">12</a></li></ul>
<table><caption>Fares</caption><tr><th>Adult</th><td>4.50</td></tr></table>
<pre>keep   this</pre>`;

const second = `<h1>Arriving</h1><p xml:lang="fr">Enfin la terre.</p>
<aside epub:type="footnote" id="n1"><p><a href="one.xhtml#r1">1</a> It always does.</p></aside>`;

export default book({ chapters: { 'one.xhtml': xhtml(first), 'café.xhtml': xhtml(second) } });
