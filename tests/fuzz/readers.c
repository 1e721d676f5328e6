#include "model/import/read-file.h"
#include "model/query/query.h"
#include "tests/fuzz/targets.h"

#define MAX_QUERY_METRICS 6

/* Queries are slower than parsing, so each input runs only one, selected by @variant. */
static void
run_query (const WgStudy *study, gsize variant)
{
  const char *const *groupings[] = { NULL, WG_NAMES ("run", "template", "kernel"),
                                     WG_NAMES ("file", "line", "source_line"),
                                     WG_NAMES ("category", "bit", "class"), WG_NAMES ("record") };
  const char *metrics[MAX_QUERY_METRICS + 1] = { NULL };
  guint n_metrics = MIN (study->metrics->len, MAX_QUERY_METRICS);

  variant %= G_N_ELEMENTS (groupings);
  for (guint i = 0; i < n_metrics; i++)
    metrics[i] = wg_study_get_metric (study, i * study->metrics->len / n_metrics)->metric.name;
  wg_result_free (
      wg_query_run (&(WgQuery){ groupings[variant], metrics, .aggregation_mode = (WgAggregationMode) variant,
                                .with_extrema = TRUE },
                    study));
}

static GFile *temporary_file;
static GFileIOStream *temporary_stream;

static void
remove_temporary_file (void)
{
  g_file_delete (temporary_file, NULL, NULL);
}

/* Overwrites one file with @input, which is much faster than creating a new file. */
static GFile *
write_temporary_file (WgSpan input)
{
  if (temporary_file == NULL)
    {
      temporary_file = g_file_new_tmp ("warpglass-fuzz-XXXXXX", &temporary_stream, NULL);
      g_assert_nonnull (temporary_file);
      g_assert_cmpint (atexit (remove_temporary_file), ==, 0);
    }
  g_assert_true (g_seekable_seek (G_SEEKABLE (temporary_stream), 0, G_SEEK_SET, NULL, NULL));
  g_assert_true (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (temporary_stream)),
                                            input.text, input.length, NULL, NULL, NULL));
  g_assert_true (g_seekable_truncate (G_SEEKABLE (temporary_stream), (goffset) input.length, NULL, NULL));
  return temporary_file;
}

void
fuzz_read_file (WgSpan input)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) wg_file_unref);
  g_autoptr (WgStudy) study = NULL;
  g_autoptr (GError) error = NULL;
  WgFile *file = wg_read_file (write_temporary_file (input), NULL, NULL, &error);

  g_assert_true ((file == NULL) != (error == NULL));
  if (file == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }
  g_ptr_array_add (files, file);
  study = wg_study_new (files, NULL);
  run_query (study, input.length);
}

/* These targets differ in their seeds. */
const FuzzTarget fuzz_readers[] = {
  { "campaigns", fuzz_read_file },  { "profilers", fuzz_read_file }, { "ncu", fuzz_read_file },
  { "ncu-report", fuzz_read_file }, { "simulator", fuzz_read_file }, { NULL },
};
