#include "model/io/container.h"

#define TAR_MAGIC_OFFSET 257

static gboolean
is_archive (WgSpan prefix)
{
  WgSpan tar_magic = wg_span_skip (prefix, TAR_MAGIC_OFFSET);

  return wg_span_has_magic (prefix, "PK\3\4") || wg_span_has_magic (prefix, "PK\5\6")
         || wg_span_has_magic (tar_magic, "ustar\0") || wg_span_has_magic (tar_magic, "ustar  \0");
}

static gboolean
is_json (WgSpan prefix)
{
  gsize offset = wg_span_has_magic (prefix, WG_UTF8_BOM) ? strlen (WG_UTF8_BOM) : 0;

  while (offset < prefix.length && g_ascii_isspace (prefix.text[offset]))
    offset++;
  return offset < prefix.length && (prefix.text[offset] == '{' || prefix.text[offset] == '[');
}

WgContainer
wg_container_detect (WgSpan prefix)
{
  if (wg_span_has_magic (prefix, "SQLite format 3\0"))
    return WG_CONTAINER_SQLITE;
  if (is_archive (prefix))
    return WG_CONTAINER_ARCHIVE;
  if (is_json (prefix))
    return WG_CONTAINER_JSON;
  return !wg_span_has_utf16_bom (prefix) && memchr (prefix.text, '\0', prefix.length) != NULL
             ? WG_CONTAINER_BINARY
             : WG_CONTAINER_TEXT;
}
