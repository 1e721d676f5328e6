/* Option parsing and study loading shared by the warpglass-cli commands. */
#pragma once

#include "app/cli/output.h"
#include "charts/figure/figure-spec.h"
#include "model/query/query.h"

typedef enum
{
  WG_EXIT_SUCCESS,
  WG_EXIT_BAD_INPUT,
  WG_EXIT_USAGE
} WgExitStatus;

typedef struct
{
  const char *name;
  const char *argument_synopsis; /* untranslated, like @summary */
  const char *summary;
  /* The first of @arguments is the command name. @error determines the exit status. */
  gboolean (*run_command) (GOptionContext *context, char ***arguments, GError **error);
} WgCommand;

extern const WgCommand wg_findings_command;
extern const WgCommand wg_info_command;
extern const WgCommand wg_table_command;
extern const WgCommand wg_chart_command;
extern const WgCommand wg_compare_command;
extern const WgCommand wg_import_command;
extern const WgCommand wg_render_command;
extern const WgCommand wg_report_command;
extern const WgCommand wg_sql_command;

/* Adds the options of every command that reads files. */
void wg_add_input_entries (WgInputSpec *inputs, GOptionContext *context);
/* Sets the paths of @inputs to the positional @arguments. */
void wg_set_input_paths (WgInputSpec *inputs, char **arguments);
void wg_print_study_notes (const WgStudy *study);
/* Prints the messages of @charts, and the settings of @spec that have no effect. */
void wg_print_chart_notes (const WgFigureSpec *spec, const GPtrArray *charts);
/* Loads @inputs from the positional @arguments, and prints the study's notes unless @is_quiet. */
WgStudy *wg_load_inputs (WgInputSpec *inputs, char **arguments, gboolean is_quiet, GError **error);
/* Like wg_load_inputs (), but runs no disassembler unless @query needs it. NULL represents any query. */
WgStudy *wg_load_inputs_for_query (WgInputSpec *inputs, char **arguments, const WgQuery *query,
                                   GError **error);

/* The options that define a query: --by, --metric, --where and --combine. */
typedef struct
{
  GStrv by, metrics, where;
  char *aggregation_mode;
  /* set by wg_query_options_parse () */
  WgSelection *selection;
  WgQuery query;
} WgQueryOptions;

void wg_query_options_add_entries (WgQueryOptions *options, GOptionContext *context);
/* Adds only --where to @context. */
void wg_query_options_add_where_entry (WgQueryOptions *options, GOptionContext *context);
gboolean wg_query_options_parse (WgQueryOptions *options, GError **error);
/* Checks the names and the filter values of the parsed @options against @study. */
gboolean wg_query_options_check (const WgQueryOptions *options, const WgStudy *study, GError **error);
void wg_query_options_clear (WgQueryOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WgQueryOptions, wg_query_options_clear)
