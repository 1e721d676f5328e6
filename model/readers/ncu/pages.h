/* The pages (table types) that Nsight Compute exports. A file can contain several, surrounded by other
 * text. */
#pragma once

#include "model/parse/read-context.h"

typedef struct
{
  const char *format;
  gboolean (*is_first_line) (WgSpan line);
  void (*read) (WgReadContext *context); /* from the first line to the end of the page */
} WgNcuPage;

extern const WgNcuPage wg_ncu_details_page;
extern const WgNcuPage wg_ncu_raw_page;
extern const WgNcuPage wg_ncu_transposed_page;
extern const WgNcuPage wg_ncu_text_page;
extern const WgNcuPage wg_ncu_source_page;

/* Returns TRUE if @line begins a page or the output of another profiler. */
static inline gboolean
wg_ncu_is_page_end (const WgReadContext *context, WgSpan line)
{
  return context->detect_section (line) != WG_CONFIDENCE_NONE;
}
