/* warpglass-cli chart: exports a chart as PNG, SVG or PDF, or its data as CSV. */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/filter-check.h"
#include "charts/figure/export-file.h"
#include "charts/figure/figure-document.h"
#include "model/base/error.h"
#include "model/io/path.h"

typedef struct
{
  char *text;
  gboolean is_set; /* for a flag */
} StyleArgument;

/* The arguments that are parsed before they become part of the figure specification. */
typedef struct
{
  GStrv options, selections;
  char *summary;
  GArray *style; /* a StyleArgument for each element of wg_style_keys */
} ChartArguments;

static void
clear_chart_arguments (ChartArguments *arguments)
{
  g_strfreev (arguments->options);
  g_strfreev (arguments->selections);
  g_free (arguments->summary);
  for (guint i = 0; i < arguments->style->len; i++)
    g_free (g_array_index (arguments->style, StyleArgument, i).text);
  g_array_unref (arguments->style);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ChartArguments, clear_chart_arguments)

static void
add_style_entries (GArray *arguments, GOptionContext *context)
{
  while (wg_style_keys[arguments->len].name != NULL)
    g_array_set_size (arguments, arguments->len + 1);
  for (guint i = 0; i < arguments->len; i++)
    {
      const WgStyleKey *key = &wg_style_keys[i];
      StyleArgument *argument = &g_array_index (arguments, StyleArgument, i);
      const GOptionEntry entries[] = {
        { key->name, 0, 0, key->placeholder != NULL ? G_OPTION_ARG_FILENAME : G_OPTION_ARG_NONE,
          key->placeholder != NULL ? (gpointer) &argument->text : &argument->is_set, key->description,
          key->placeholder },
        G_OPTION_ENTRY_NULL,
      };

      g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
    }
}

static void
add_chart_entries (WgFigureSpec *spec, ChartArguments *arguments, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &spec->output_path,
      N_ ("Write this .png, .svg, .pdf or .csv file"), N_ ("FILE") },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &spec->baseline, N_ ("Compare with this value or run"),
      N_ ("DIM=VALUE") },
    { "summary", 0, 0, G_OPTION_ARG_FILENAME, &arguments->summary,
      N_ ("Summarize over the first dimension of --by"), "mean|geomean" },
    { "option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->options,
      N_ ("Set one of the chart’s options; may be repeated"), N_ ("NAME=VALUE") },
    { "select", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->selections,
      N_ ("Select as a click in that view would; may be repeated"), N_ ("VIEW:DIM=VALUE,…") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  add_style_entries (arguments->style, context);
}

static gboolean
parse_style (const GArray *arguments, WgFigureStyle *style, GError **error)
{
  for (guint i = 0; i < arguments->len; i++)
    {
      const StyleArgument *argument = &g_array_index (arguments, StyleArgument, i);
      const char *text = argument->is_set ? "yes" : argument->text;

      if (text != NULL && !wg_style_keys[i].parse_value (&wg_style_keys[i], style, text, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
parse_chart (const ChartArguments *arguments, const WgQueryOptions *query, WgChartSpec *chart, GError **error)
{
  g_autofree char *by = query->by != NULL ? g_strjoinv (",", query->by) : NULL;
  g_autofree char *metrics = query->metrics != NULL ? g_strjoinv (WG_LIST_SEPARATOR, query->metrics) : NULL;

  wg_chart_spec_set_option (chart, "by", by);
  wg_chart_spec_set_option (chart, "metric", metrics);
  wg_chart_spec_set_option (chart, "combine", query->aggregation_mode);
  wg_chart_spec_set_option (chart, "summary", arguments->summary);
  for (char **text = arguments->options; text != NULL && *text != NULL; text++)
    {
      g_auto (GStrv) fields = g_strsplit (*text, "=", 2);

      if (g_strv_length (fields) != 2)
        return wg_set_error (error, WG_ERROR_USAGE, _ ("--option: “%s” does not have the form NAME=VALUE"),
                             *text);
      wg_chart_spec_set_option (chart, fields[0], fields[1]);
    }
  wg_chart_spec_set_selection (chart, query->selection);
  for (char **text = arguments->selections; text != NULL && *text != NULL; text++)
    if (!wg_chart_spec_add_predicate (chart, "select", *text, error))
      return FALSE;
  return TRUE;
}

static WgFigureSpec *
parse_figure (GOptionContext *context, char ***arguments, GError **error)
{
  g_autoptr (WgFigureSpec) spec = wg_figure_spec_new (NULL);
  g_autoptr (WgChartSpec) chart = wg_chart_spec_new (NULL);
  g_auto (WgQueryOptions) query_options = { 0 };
  g_auto (ChartArguments) chart_arguments = { .style = g_array_new (FALSE, TRUE, sizeof (StyleArgument)) };

  add_chart_entries (spec, &chart_arguments, context);
  wg_query_options_add_entries (&query_options, context);
  wg_add_input_entries (&spec->inputs, context);
  if (!g_option_context_parse_strv (context, arguments, error)
      || !parse_style (chart_arguments.style, &spec->style, error)
      || !wg_query_options_parse (&query_options, error)
      || !parse_chart (&chart_arguments, &query_options, chart, error)
      || !wg_figure_spec_add_charts (spec, (*arguments)[1], chart, error))
    return NULL;
  spec->name = wg_intern_text ((*arguments)[1]);
  wg_set_input_paths (&spec->inputs, *arguments + 2);
  return g_steal_pointer (&spec);
}

void
wg_print_chart_notes (const WgFigureSpec *spec, const GPtrArray *charts)
{
  gboolean supports_baseline = FALSE;

  for (guint i = 0; i < charts->len; i++)
    {
      const WgChart *chart = charts->pdata[i];

      supports_baseline |= chart->type->supports_baseline;
      if (chart->message != NULL)
        wg_print_note ("%s", chart->message);
    }
  if (spec->baseline != NULL && !supports_baseline)
    wg_print_note (_ ("--baseline %1$s: the chart “%2$s” does not compare with a baseline"), spec->baseline,
                   spec->name);
  if (spec->style.font_family != NULL && !wg_font_family_is_available (spec->style.font_family))
    wg_print_note (
        _ ("--font: “%1$s” is not installed. The figure uses: %2$s"), spec->style.font_family,
        wg_font_get_family ((WgFont){ WG_FACE_REGULAR, WG_DEFAULT_FONT_SIZE, spec->style.font_family }));
}

static gboolean
write_figure (const WgFigureSpec *spec, WgExportFormat format, GError **error)
{
  g_autoptr (GFile) target = wg_location_new_for_path (spec->output_path);
  g_autoptr (WgStudy) loaded_study = wg_figure_spec_load_study (spec, NULL, error);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GPtrArray) charts = NULL;
  g_autoptr (GBytes) contents = NULL;

  if (loaded_study == NULL)
    return FALSE;
  study = wg_study_exclude_previous_export (loaded_study, target);
  wg_print_study_notes (study);
  charts = wg_figure_spec_create_checked_charts (spec, study, error);
  if (charts == NULL || !wg_check_filter_values (wg_figure_spec_get_chart (spec, 0)->selection, study, error))
    return FALSE;
  wg_print_chart_notes (spec, charts);
  contents = wg_figure_render ((WgChart *const *) charts->pdata, charts->len, &spec->style, format, error);
  return contents != NULL
         && wg_write_export_file (study, target, contents, format, WG_OVERWRITE_EXPORTS, error);
}

/* Returns the figure file @path with @spec added, without writing it. */
static WgFigureDocument *
add_to_figure_file (const WgFigureSpec *spec, const char *path, GError **error)
{
  g_autoptr (GFile) location = wg_location_new_for_path (path);
  g_autoptr (GFile) target = wg_location_new_for_path (spec->output_path);
  g_autoptr (WgFigureSpec) figure = wg_figure_spec_copy (spec);
  g_autoptr (WgFigureDocument) document = NULL;

  if (!wg_location_is_figure_file (location))
    {
      wg_set_error (error, WG_ERROR_USAGE, _ ("--save-figure: the name “%1$s” must end in %2$s"), path,
                    WG_FIGURE_FILE_SUFFIX);
      return NULL;
    }
  document = wg_figure_document_read (location, TRUE, error);
  if (document == NULL)
    return NULL;
  g_free (figure->output_path);
  figure->output_path = g_file_get_path (target);
  figure->name = wg_figure_document_choose_name (document, figure->output_path);
  return wg_figure_document_set_figure (document, figure, error) ? g_steal_pointer (&document) : NULL;
}

static gboolean
run_chart_command (GOptionContext *context, char ***arguments, GError **error)
{
  g_autofree char *figure_file_path = NULL;
  const GOptionEntry entries[] = {
    { "save-figure", 0, 0, G_OPTION_ARG_FILENAME, &figure_file_path,
      N_ ("Also add the figure to this figure file, or replace it there"), N_ ("FIGURES.wgfig") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (WgFigureSpec) spec = NULL;
  g_autoptr (WgFigureDocument) document = NULL;
  WgExportFormat format;

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  spec = parse_figure (context, arguments, error);
  if (spec == NULL)
    return FALSE;
  if (spec->output_path == NULL)
    return wg_set_error (error, WG_ERROR_USAGE, _ ("The option %s is required"), "-o FILE");
  if (!wg_export_format_from_filename (spec->output_path, &format, error)
      || (figure_file_path != NULL
          && (document = add_to_figure_file (spec, figure_file_path, error)) == NULL))
    return FALSE;
  return write_figure (spec, format, error)
         && (document == NULL || wg_figure_document_write (document, error));
}

const WgCommand wg_chart_command = { "chart", N_ ("CHART PATH… -o FILE"),
                                     N_ ("Draw a chart as PNG, SVG or PDF"), run_chart_command };
