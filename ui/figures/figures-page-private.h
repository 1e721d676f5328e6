#pragma once

#include "ui/chart/figure-preview.h"
#include "ui/chart/option-bar.h"
#include "ui/chart/style-editor.h"
#include "ui/figures/figures-page.h"
#include "ui/figures/value-editor.h"

struct _WgFiguresPage
{
  AdwBin parent;
  WgState *state;
  /* The selected figure. While the state has no figures, it is a default plot that the first edit stores. */
  WgFigureSpec *spec;
  GPtrArray *names; /* of the rows of @figure_list; interned */
  gboolean is_updating;

  GFile *figure_file;         /* last opened or saved, or NULL */
  GPtrArray *file_names;      /* the figures of the window in @figure_file at that time */
  GPtrArray *other_names;     /* its remaining figures, which have other inputs */
  WgRevision file_revision;   /* of the state at that time */
  const char *requested_name; /* the figure whose inputs to load when @figure_file is opened again, or NULL */

  GtkListBox *figure_list, *other_figure_list;
  WgFigurePreview *preview;
  WgOptionBar *option_bar, *more_option_bar;
  WgStyleEditor *style_editor;
  WgValueEditor *value_editor;
  GtkWidget *other_figure_container, *value_container, *output_entry, *output_container, *keep_filter_button,
      *clear_filter_button;
  GtkLabel *status_label;
};

/* Stores the selected figure in the state, if it is still the default plot. */
void wg_figures_page_store_default_figure (WgFiguresPage *self);
/* Lists @other_names below the figures of the window. */
void wg_figures_page_update_other_figures (WgFiguresPage *self);
/* Opens the figure file with the inputs of the figure in @row of that list. */
void wg_figures_page_open_other_figure (WgFiguresPage *self, GtkListBoxRow *row);
void wg_figures_page_class_add_file_actions (GtkWidgetClass *widget_class);
