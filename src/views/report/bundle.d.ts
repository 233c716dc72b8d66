/** page.tsx with all that it imports, made by scripts/report-bundle.ts. */
declare module 'virtual:report-page' {
  const page: { readonly script: string; readonly style: string; readonly licenses: string };
  export default page;
}
