/* Identifies the container of a file from its magic bytes. */
#pragma once

#include "model/base/span.h"

typedef enum
{
  WG_CONTAINER_TEXT,
  WG_CONTAINER_BINARY,
  WG_CONTAINER_JSON,
  WG_CONTAINER_SQLITE,
  WG_CONTAINER_ARCHIVE, /* zip or tar */
} WgContainer;

/* @prefix is the start of the decompressed data. Text can also contain NUL or start with a bracket, so
 * WG_CONTAINER_BINARY and WG_CONTAINER_JSON do not exclude it. */
WgContainer wg_container_detect (WgSpan prefix);

/* Returns TRUE if @bytes starts with the string literal @magic, which may contain NUL. */
#define wg_span_has_magic(bytes, magic)                                                                      \
  ((bytes).length >= sizeof (magic) - 1 && memcmp ((bytes).text, magic, sizeof (magic) - 1) == 0)

#define WG_UTF8_BOM "\xef\xbb\xbf"

static inline gboolean
wg_span_has_utf16_bom (WgSpan bytes)
{
  return wg_span_has_magic (bytes, "\xff\xfe") || wg_span_has_magic (bytes, "\xfe\xff");
}
