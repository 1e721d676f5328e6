/* The section reader for Nsight Compute exports. Each page is a section. */
#include "model/parse/profile/profile.h"
#include "model/parse/text/record.h"
#include "model/readers/ncu/export-hints.h"
#include "model/readers/ncu/launches.h"
#include "model/readers/ncu/pages.h"
#include "model/readers/ncu/readers.h"
#include "model/readers/ncu/source-table.h"

#define MESSAGE_KEY "ncu-no-results-message"

static const WgNcuPage *
find_page (WgSpan line)
{
  static const WgNcuPage *const pages[] = { &wg_ncu_details_page, &wg_ncu_raw_page, &wg_ncu_transposed_page,
                                            &wg_ncu_source_page, &wg_ncu_text_page };

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    if (pages[i]->is_first_line (line))
      return pages[i];
  return NULL;
}

static WgConfidence
detect_section (const WgProbe *probe)
{
  const WgNcuPage *page = find_page (probe->line);
  WgRow row;

  wg_row_split_auto (&row, probe->line);
  /* "ID,0,1" and "Kernel Name,scale" also occur in other files. */
  if (page == &wg_ncu_transposed_page || (page == &wg_ncu_source_page && !wg_ncu_is_source_header (&row)))
    return WG_CONFIDENCE_LOWEST;
  if (page != NULL || wg_ncu_is_no_results_message (probe->line)
      || (row.n_cells > 1 && wg_header_matches (wg_row_get_cell (&row, 0), WG_NAMES ("Demangled Name"))))
    return WG_CONFIDENCE_HIGH;
  return wg_profile_detect_partial_header (wg_ncu_table_formats, probe->line);
}

static void
read_section (WgReadContext *context)
{
  WgSpan line = WG_EMPTY_SPAN;
  const WgNcuPage *page;

  wg_line_reader_read_record (context->line_reader, &line);
  page = find_page (line);
  if (page != NULL)
    {
      if (context->file->tables->len == 0)
        context->file->format = page->format;
      wg_line_reader_unread_line (context->line_reader);
      page->read (context);
    }
  else if (!wg_ncu_is_no_results_message (line))
    wg_profile_report_partial_header (context, wg_ncu_table_formats, line);
  else if (g_datalist_get_data (&context->reader_data, MESSAGE_KEY) == NULL)
    g_datalist_set_data_full (&context->reader_data, MESSAGE_KEY, wg_span_copy (line), g_free);
}

static void
finish_file (WgReadContext *context)
{
  const char *message = g_datalist_get_data (&context->reader_data, MESSAGE_KEY);

  if (context->file->tables->len == 0 && message != NULL)
    wg_ncu_report_no_results (context, wg_span_from_text (message));
}

const WgReader wg_ncu_export_reader = { "ncu", WG_CONTAINER_TEXT, detect_section, read_section,
                                        .finish = finish_file };
