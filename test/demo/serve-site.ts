import { buildSite, serve } from './site.ts';

/** Builds and serves the workbench once for all its tests. WEBTOPICS_SITE names a folder that is built already. */
export default async function serveSite({ provide }) {
  const built = process.env.WEBTOPICS_SITE;
  const site = built ? undefined : await buildSite();
  const host = await serve(built ?? site.folder);
  provide('siteUrl', host.url);
  return () => {
    host.close();
    site?.remove();
  };
}
