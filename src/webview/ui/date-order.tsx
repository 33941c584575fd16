import { Link } from './link';

/** The two answers to the question of which part of a date comes first. */
export function DateOrderLinks() {
  return (
    <>
      <Link sends={{ type: 'options', set: { dateOrder: 'day-first' } }}>Day first</Link>
      <Link sends={{ type: 'options', set: { dateOrder: 'month-first' } }}>Month first</Link>
    </>
  );
}
