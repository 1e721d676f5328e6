/* Parses one JSON object or array into a tree. json-stream.h splits a file into such texts. */
#pragma once

#include "model/base/span.h"
#include "model/parse/json/json-shim.h"

typedef struct WgJsonParser WgJsonParser;

/* A parser is not thread-safe; use one per worker. */
WgJsonParser *wg_json_parser_new (void);
void wg_json_parser_free (WgJsonParser *parser);

/* Parses the object or array in @text, which must be followed by WG_JSON_PADDING readable bytes. Nodes more
 * than @max_depth levels below the root are omitted. Control characters in strings become spaces, and invalid
 * UTF-8 becomes U+FFFD. Returns NULL if @text is invalid or has more than WG_MAX_JSON_NODES nodes. The tree
 * is valid until the next call and while @text is. */
const WgJsonNode *wg_json_parse_padded (WgJsonParser *parser, WgSpan text, guint max_depth);
/* Like wg_json_parse_padded(), but copies @text, which needs no padding. */
const WgJsonNode *wg_json_parse (WgJsonParser *parser, WgSpan text, guint max_depth);

/* @node may be NULL in all of the following functions. */

/* Returns the first member of the object @node whose key is @key, or NULL. */
const WgJsonNode *wg_json_find_member (const WgJsonNode *node, const char *key);

/* Returns NAN unless @node is a finite number. */
double wg_json_get_number (const WgJsonNode *node);

/* Stores the number in @node, which may be quoted, times 10^@exponent and rounded, in @value. This is exact
 * for digits that a double would lose. Returns FALSE if @node is not a number or |@value| exceeds 2^62. */
gboolean wg_json_get_fixed_point (const WgJsonNode *node, guint exponent, gint64 *value);

static inline WgSpan
wg_json_get_key (const WgJsonNode *node)
{
  return node != NULL ? (WgSpan){ node->key, node->key_length } : WG_EMPTY_SPAN;
}

/* Returns the unescaped content of a string, the token of another scalar, or the JSON text of a container at
 * the maximum depth. */
static inline WgSpan
wg_json_get_text (const WgJsonNode *node)
{
  return node != NULL ? (WgSpan){ node->text, node->text_length } : WG_EMPTY_SPAN;
}

#define WG_JSON_FOREACH_CHILD(child, node)                                                                   \
  for (const WgJsonNode *(child) = (node) != NULL ? (node) + 1 : NULL;                                       \
       (child) != NULL && (child) <= (node) + (node)->n_descendants; (child) += (child)->n_descendants + 1)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgJsonParser, wg_json_parser_free)
