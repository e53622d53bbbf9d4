import type { Finding } from '#contracts';
import { Icon } from '../ui/icon.js';

const TONES = { hard: 'bad', suspect: 'warn', warning: 'plain' };

/** `allClear` is said where there are none. */
export function Findings({
  findings,
  allClear,
}: {
  findings: readonly Finding[];
  allClear?: string | undefined;
}) {
  return (
    <ul className="findings">
      {findings.map(({ severity, message }, index) => (
        <li key={index} className={TONES[severity]}>
          <Icon name="alert" />
          {message}
        </li>
      ))}
      {findings.length === 0 && allClear && (
        <li className="good">
          <Icon name="check" />
          {allClear}
        </li>
      )}
    </ul>
  );
}
