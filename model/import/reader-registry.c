#include "model/import/reader-registry.h"

#include "model/base/span-index.h"
#include "model/readers/campaigns/readers.h"
#include "model/readers/chrome-trace/readers.h"
#include "model/readers/cuda-profiler/readers.h"
#include "model/readers/gpgpu-sim/readers.h"
#include "model/readers/ncu/readers.h"
#include "model/readers/nsys/readers.h"
#include "model/readers/nvprof/readers.h"
#include "model/readers/rocprof/readers.h"
#include "model/readers/table/readers.h"

/* Campaign readers precede profiler readers: a header with an outcome column is a campaign, even if it also
 * has profiler columns. */
const WgReader *const wg_readers[] = {
  &wg_line_statistics_reader,
  &wg_simulator_log_reader,
  &wg_visualizer_reader,
  &wg_ptx_reader,

  &wg_sass_details_reader,
  &wg_auxiliary_file_reader,
  &wg_nvbitfi_reader,
  &wg_sassifi_reader,
  &wg_graphfi_reader,
  &wg_gsepm_reader,
  &wg_gsepm_outcomes_reader,
  &wg_gpu_qin_reader,
  &wg_gpufi_reader,
  &wg_gpufi_flags_reader,

  &wg_google_benchmark_json_reader,
  &wg_google_benchmark_text_reader,
  &wg_xlsx_reader,
  &wg_json_array_reader,
  &wg_json_lines_reader,
  &wg_markdown_reader,
  &wg_aligned_text_reader,
  &wg_table_reader,
  &wg_campaign_csv_reader,

  &wg_ncu_report_reader,
  &wg_ncu_export_reader,
  &wg_ncu_source_text_reader,
  &wg_ncu_moved_labels_reader,

  &wg_chrome_trace_reader,
  &wg_key_averages_reader,

  &wg_cuda_profiler_reader,

  &wg_nsys_reader,
  &wg_nsys_report_reader,
  &wg_nsys_database_reader,

  &wg_nvprof_reader,
  &wg_nvprof_database_hint_reader,

  &wg_rocprof_reader,
  &wg_rocprof_database_reader,
  NULL,
};

#define SECTION_CACHE_BITS 5

typedef struct
{
  WgDetection detection;
  gsize length;
  char line[256];
} CachedDetection;

static WgDetection
select_reader (WgContainer container, gboolean is_section, const WgProbe *probe)
{
  WgDetection best = { NULL, WG_CONFIDENCE_NONE };

  for (const WgReader *const *reader = wg_readers; *reader != NULL && best.confidence < WG_CONFIDENCE_HIGH;
       reader++)
    if ((*reader)->container == container && (!is_section || (*reader)->finish != NULL))
      {
        WgConfidence confidence = (*reader)->detect (probe);

        if (confidence > best.confidence)
          best = (WgDetection){ *reader, confidence };
      }
  return best;
}

WgDetection
wg_detect_format (WgContainer container, const WgProbe *probe)
{
  return select_reader (container, FALSE, probe);
}

/* The files of a sweep repeat their banners and headers, whose detection takes longer than their rows. */
WgDetection
wg_detect_section (WgSpan line)
{
  static _Thread_local CachedDetection cache[1 << SECTION_CACHE_BITS];
  CachedDetection *entry;

  if (line.length == 0 || line.length > sizeof entry->line)
    return select_reader (WG_CONTAINER_TEXT, TRUE, &(WgProbe){ .line = line });
  entry = &cache[wg_span_hash (line) >> (64 - SECTION_CACHE_BITS)];
  if (!wg_span_equal (line, (WgSpan){ entry->line, entry->length }))
    {
      *entry = (CachedDetection){ select_reader (WG_CONTAINER_TEXT, TRUE, &(WgProbe){ .line = line }),
                                  line.length };
      memcpy (entry->line, line.text, line.length);
    }
  return entry->detection;
}

gboolean
wg_format_is_user_table (const char *format)
{
  for (const WgReader *const *reader = wg_readers; *reader != NULL; reader++)
    if (g_strcmp0 (format, (*reader)->name) == 0)
      return (*reader)->convert != NULL || *reader == &wg_table_reader || *reader == &wg_campaign_csv_reader;
  return g_strcmp0 (format, WG_MARKDOWN_DOCUMENT_FORMAT) == 0 || g_strcmp0 (format, WG_NVBENCH_FORMAT) == 0;
}
