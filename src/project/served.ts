/*
 * What `webtopics open` and the workbench agree on. The page has a link to the fit. GET gives a project file, and PUT
 * stores one. A PUT with If-Match replaces the file of that ETag, and is refused with 412 if that file has changed.
 * It may leave out members that the file has already. A PUT without If-Match makes a new file.
 */
export const FIT_LINK = 'webtopics-fit';

/** With this parameter, GET and HEAD are about that file of changes and not the latest, or give 410 if it is gone. */
export const EDITS = 'edits';

/** The file that changes go to, URI-encoded. */
export const PLACE_HEADER = 'Webtopics-Place';

/** These let the CPU backend use every core. Without them it uses one. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
