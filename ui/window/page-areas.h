/* The pages of the window, and the areas into which they are split. Each chart type names its area. */
#pragma once

#include "ui/window/pane-layout.h"

typedef struct
{
  const char *name;
  const char *title, *hint;       /* untranslated; the status line displays @hint, which may be NULL */
  const char *hint_without_lines; /* if not NULL, replaces @hint for a study without line statistics */
} WgPage;

/* Terminated by an element without a name. */
extern const WgPage wg_pages[];

/* Returns the layout tree of @page, which is never freed. */
const WgPaneNode *wg_page_get_root_node (const WgPage *page);
