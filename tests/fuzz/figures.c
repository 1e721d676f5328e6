#include "charts/figure/figure-document.h"
#include "tests/fuzz/targets.h"

#define DIRECTORY "/nonexistent/paper/"

/* Reads and rewrites each figure in memory. No input is opened and no output is written. */
static void
parse_figure_file (WgSpan input)
{
  g_autoptr (GFile) location = g_file_new_for_path (DIRECTORY "fuzz" WG_FIGURE_FILE_SUFFIX);
  g_autoptr (WgFigureDocument) document = wg_figure_document_parse (location, input, NULL);
  g_autoptr (GPtrArray) names = document != NULL ? g_ptr_array_ref (document->names) : NULL;

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autoptr (WgFigureSpec) spec = wg_figure_document_get_figure (document, names->pdata[i], NULL);
      g_autofree char *path = spec != NULL && spec->output_path != NULL
                                  ? wg_figure_document_resolve_output (document, spec->output_path, NULL)
                                  : NULL;

      if (path == NULL)
        continue;
      g_assert_true (g_str_has_prefix (path, DIRECTORY));
      g_assert_null (strstr (path, "/../"));
      wg_figure_document_set_figure (document, spec, NULL);
    }
}

const FuzzTarget fuzz_figures[] = { { "figure-files", parse_figure_file }, { NULL } };
