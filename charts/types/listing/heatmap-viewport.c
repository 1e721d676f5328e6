/* Viewport of the heatmap: it scrolls when the selection changes, and otherwise keeps its position. */
#include <glib/gi18n.h>
#include <math.h>

#include "charts/core/scope.h"
#include "charts/types/listing/heatmap-private.h"
#include "model/gpu/kernel-name.h"
#include "model/study/predicate-format.h"

#define N_HOTTEST 12
#define N_HOTTEST_WITHOUT_TEXT 20
#define N_CONTEXT_ROWS 2
#define MAX_ROWS_TO_INSTRUCTION 40

/* Returns 0 if and only if @predicate is NULL. */
static guint
hash_predicate (const WgPredicate *predicate)
{
  g_autofree char *text = predicate != NULL ? wg_predicate_to_text (predicate) : NULL;

  return text != NULL ? MAX (g_str_hash (text), 1) : 0;
}

/* Excludes predicates on runs: another run has the same code, so selecting it must not scroll the
 * viewport. */
static guint
hash_other_predicates (const WgChart *chart)
{
  guint hash = 0;

  for (guint i = 0; i < wg_selection_get_count (chart->selection); i++)
    {
      const WgPredicate *predicate = wg_selection_get_predicate (chart->selection, i);

      if (predicate != wg_chart_get_own_predicate (chart) && !wg_predicate_constrains_partition (predicate))
        hash += hash_predicate (predicate);
    }
  return hash;
}

/* @view has the format "FIRST..LAST". */
static void
restore_viewport (WgHeatmap *self, const char *view)
{
  WgHeatmapViewport *viewport = &self->viewport;
  char *end;

  viewport->first_line = g_ascii_strtoll (view, &end, 10);
  viewport->last_line = g_str_has_prefix (end, "..") ? g_ascii_strtoll (end + 2, NULL, 10) : G_MAXINT64;
  viewport->should_scroll_to_hottest = FALSE;
  viewport->own_predicate_hash = hash_predicate (wg_chart_get_own_predicate (&self->chart));
}

static void
resolve_export_range (WgHeatmap *self)
{
  wg_chart_resolve_option (&self->chart, self->export_range_option,
                           self->viewport.saved_view != NULL ? "visible" : "hottest");
}

void
wg_heatmap_add_viewport_options (WgHeatmap *self)
{
  WgChart *chart = &self->chart;
  WgHeatmapViewport *viewport = &self->viewport;
  guint other_predicates_hash = hash_other_predicates (chart);
  const char *view;

  view = wg_chart_resolve_option (chart,
                                  wg_chart_add_option (chart, "view", _ ("Visible Lines"),
                                                       WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_HIDDEN),
                                  NULL);
  if (view != NULL && view != viewport->saved_view)
    restore_viewport (self, view);
  else if (view == NULL || (self->listing_rows != NULL && self->listing_rows->file != viewport->file))
    *viewport = (WgHeatmapViewport){ .should_scroll_to_hottest = TRUE };
  else
    viewport->should_scroll_to_hottest |=
        other_predicates_hash != viewport->other_predicates_hash && other_predicates_hash != 0;
  viewport->saved_view = view;
  viewport->other_predicates_hash = other_predicates_hash;
  viewport->file = self->listing_rows != NULL ? self->listing_rows->file : viewport->file;

  self->export_range_option =
      wg_chart_add_option (chart, "lines", _ ("Lines"), WG_CHART_OPTION_ENUM, WG_OPTION_LOCATION_EXPORT);
  wg_chart_option_add_value (self->export_range_option, "visible", _ ("Visible lines"));
  wg_chart_option_add_value (self->export_range_option, "kernel", _ ("Selected kernel"));
  wg_chart_option_add_value (self->export_range_option, "hottest", _ ("Hottest lines"));
  resolve_export_range (self);
}

void
wg_heatmap_scroll_to_row (WgHeatmap *self, guint row)
{
  WgChart *chart = &self->chart;
  double top = row * self->row_height, margin = MIN (2 * self->row_height, chart->scroll_page_size / 3);

  if (self->row_height > 0
      && (top < chart->scroll_offset + margin
          || top + self->row_height > chart->scroll_offset + chart->scroll_page_size - margin))
    chart->scroll_offset = (row - floor (chart->scroll_page_size / self->row_height / 2)) * self->row_height;
}

static void
update_scroll_range (WgHeatmap *self, double row_height, double page_height)
{
  /* The rows or their height changed: keep the same line at the top. */
  if (row_height != self->row_height)
    self->chart.scroll_offset =
        wg_listing_rows_find_line (self->listing_rows, self->viewport.first_line) * row_height
        + fmod (self->chart.scroll_offset, row_height);
  self->row_height = row_height;
  wg_chart_set_scroll_range (&self->chart, self->listing_rows->n_rows * row_height, page_height);
}

/* Returns the chart's predicate if it changed other than by a click in this chart (by a finding or the
 * selection history), otherwise NULL. */
static const WgPredicate *
take_changed_predicate (WgHeatmap *self)
{
  const WgPredicate *predicate = wg_chart_get_own_predicate (&self->chart);
  guint hash = hash_predicate (predicate);
  gboolean was_clicked = self->viewport.was_clicked;

  if (hash == self->viewport.own_predicate_hash)
    return NULL;
  self->viewport.own_predicate_hash = hash;
  self->viewport.was_clicked = FALSE;
  return was_clicked ? NULL : predicate;
}

static void
save_viewport (WgHeatmap *self)
{
  WgChart *chart = &self->chart;
  WgHeatmapViewport *viewport = &self->viewport;
  guint last_row = self->listing_rows->n_rows - 1;
  g_autofree char *view = NULL;

  viewport->first_line =
      self->listing_rows->rows[MIN ((guint) (chart->scroll_offset / self->row_height), last_row)].line;
  viewport->last_line =
      self->listing_rows
          ->rows[MIN (
              (guint) MAX ((chart->scroll_offset + chart->scroll_page_size) / self->row_height - 0.5, 0),
              last_row)]
          .line;
  view =
      g_strdup_printf ("%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, viewport->first_line, viewport->last_line);
  wg_chart_set_view_option (chart, "view", view);
  viewport->saved_view = wg_chart_get_explicit_option (chart, "view");
  resolve_export_range (self);
}

/* Without a selection, the PTX view scrolls to the instructions of the hottest source line, to match the
 * source view. */
static void
go_to_hottest (WgHeatmap *self)
{
  guint hottest = wg_listing_rows_find_hottest (self->listing_rows, NULL);
  guint row = wg_listing_rows_find_hottest_by_source (self->listing_rows);

  if (row == WG_NOT_FOUND)
    row = hottest;
  /* Unless @row is the hottest, "Next Hottest Line" starts at rank 1, so that it skips no line. */
  self->hot_row = row == hottest ? row : WG_NOT_FOUND;
  if (row != WG_NOT_FOUND)
    wg_heatmap_scroll_to_row (self, row);
}

void
wg_heatmap_update_viewport (WgHeatmap *self, double row_height, double page_height)
{
  const WgPredicate *predicate = take_changed_predicate (self);
  guint row = WG_NOT_FOUND;
  WgValue file;

  if (predicate != NULL && wg_heatmap_find_hottest_file (self, predicate, &file)
      && file != self->listing_rows->file)
    {
      wg_chart_set_view_option (&self->chart, "file", wg_value_to_text (file));
      wg_heatmap_show_file (self, file);
      self->viewport.file = file;
    }
  update_scroll_range (self, row_height, page_height);

  if (predicate == NULL && self->viewport.should_scroll_to_hottest)
    predicate = wg_chart_get_own_predicate (&self->chart);
  if (predicate != NULL)
    row = wg_listing_rows_find_hottest (self->listing_rows, predicate);
  if (row != WG_NOT_FOUND)
    wg_heatmap_scroll_to_row (self, self->hot_row = row);
  else if (self->viewport.should_scroll_to_hottest)
    go_to_hottest (self);
  self->viewport.should_scroll_to_hottest = FALSE;
  update_scroll_range (self, row_height, page_height);
  save_viewport (self);
}

const char *
wg_heatmap_find_kernel (const WgHeatmap *self, guint row)
{
  const WgListingRows *listing_rows = self->listing_rows;

  for (guint i = row;
       listing_rows->listing != NULL && i < MIN (row + MAX_ROWS_TO_INSTRUCTION, listing_rows->n_rows); i++)
    {
      const WgInstruction *instruction =
          wg_listing_get_instruction (listing_rows->listing, listing_rows->rows[i].line);
      WgKernelName name;

      if (instruction == NULL || instruction->symbol == WG_VALUE_MISSING)
        continue;
      wg_kernel_name_parse (wg_value_to_text (instruction->symbol), &name);
      return wg_chart_get_value_label (&self->chart, "kernel", name.name);
    }
  return NULL;
}

GArray *
wg_heatmap_list_exported_rows (const WgHeatmap *self, guint max_rows)
{
  const WgListingRows *listing_rows = self->listing_rows;
  const char *export_range = self->export_range_option->value;
  guint n_context_rows = listing_rows->listing != NULL ? MIN (N_CONTEXT_ROWS, (max_rows - 1) / 2) : 0;
  GArray *rows;

  if (g_str_equal (export_range, "kernel"))
    return wg_listing_rows_get_excerpt (listing_rows, G_MAXUINT, 2 * n_context_rows, max_rows);
  if (g_str_equal (export_range, "hottest") || self->viewport.saved_view == NULL
      || self->viewport.should_scroll_to_hottest)
    return wg_listing_rows_get_excerpt (listing_rows,
                                        listing_rows->listing != NULL ? N_HOTTEST : N_HOTTEST_WITHOUT_TEXT,
                                        n_context_rows, max_rows);

  rows = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint row = wg_listing_rows_find_line (listing_rows, self->viewport.first_line);
       row < listing_rows->n_rows
       && (rows->len == 0
           || (listing_rows->rows[row].line <= self->viewport.last_line && rows->len < max_rows));
       row++)
    g_array_append_val (rows, row);
  return rows;
}
