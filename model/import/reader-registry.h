/* The list of all readers, and selection by confidence. */
#pragma once

#include "model/readers/reader.h"

typedef struct
{
  const WgReader *reader; /* NULL if @confidence is WG_CONFIDENCE_NONE */
  WgConfidence confidence;
} WgDetection;

/* NULL-terminated. */
extern const WgReader *const wg_readers[];

/* Returns the reader of @container with the highest confidence for @probe. */
WgDetection wg_detect_format (WgContainer container, const WgProbe *probe);
/* Returns the section reader with the highest confidence that a section begins with @line. */
WgDetection wg_detect_section (WgSpan line);

/* Returns TRUE if the user can map the columns of a file of @format. */
gboolean wg_format_is_user_table (const char *format);
