import { counted } from '../../src/core/units.ts';
import type { Shelved } from '../worker/shelf.ts';
import { isStorageLasting } from './browser.ts';
import { openShelved, removeShelved } from './opening.ts';
import { address, shelved } from './saving.ts';

function describe({ topics, fits = 1, bytes, saved }: Shelved): string {
  return [
    topics === undefined ? 'No topics yet' : counted(topics, 'topic'),
    fits > 1 && counted(fits, 'fit'),
    bytes !== undefined && bytes >= 1e6 && `${Math.round(bytes / 1e6)} MB`,
    new Date(saved).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function EarlierWork() {
  const others = shelved.value.filter(({ id }) => id !== address.value.project);
  if (others.length === 0) return null;
  return (
    <section class="panel stack">
      <h2>
        Earlier work <span class="hint">Kept in this browser</span>
      </h2>
      <ul class="stack">
        {others.map((entry) => (
          <li key={entry.id} class="row">
            <button class="clipped" id={`project-${entry.id}`} onClick={() => void openShelved(entry.id)}>
              <bdi>{entry.name}</bdi>
            </button>
            <span class="hint">{describe(entry)}</span>
            <button
              class="quiet"
              aria-describedby={`project-${entry.id}`}
              onClick={() => void removeShelved(entry)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      {!isStorageLasting.value && (
        <p class="hint">
          This browser may clear its storage when space is short. Use “Save project” for work that matters.
        </p>
      )}
    </section>
  );
}
