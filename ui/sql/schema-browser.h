/* A searchable list of the SQL views of a study and their columns. */
#pragma once

#include <gtk/gtk.h>

#include "model/study/study.h"

/* Returns a popover that inserts the activated name at the cursor of @text_view. */
GtkWidget *wg_schema_browser_new (const WgStudy *study, GtkTextView *text_view);
