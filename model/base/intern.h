/* Interned strings: equal texts have equal addresses. */
#pragma once

#include "model/base/span.h"

/* Returns the canonical copy of @text, converted to valid UTF-8. It is never freed. Returns NULL for NULL. */
const char *wg_intern_text (const char *text);
const char *wg_intern_span (WgSpan span);

/* Returns the interned @requested_name, with a suffix such as " (2)" if it is already in @used_names, and
 * adds the result to @used_names, which compares addresses. */
const char *wg_reserve_unique_name (GHashTable *used_names, const char *requested_name);
