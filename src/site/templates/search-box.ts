/** For the search page and the dialog. A plain string, because the script on every page includes it and must stay small. */
export const SEARCH_BOX =
  '<input type="search" name="q" aria-label="Search" placeholder="Number, flag or words" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="search">';
