/* The C interface to simdjson. Readers use json.h. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C"
{
#endif

/* The number of bytes after a JSON text that must be readable. */
#define WG_JSON_PADDING 64
#define WG_MAX_JSON_DEPTH 64U
#define WG_MAX_JSON_NODES 1000000U

  typedef enum
  {
    WG_JSON_NULL,
    WG_JSON_BOOLEAN,
    WG_JSON_NUMBER, /* any other unquoted token, such as Python's NaN */
    WG_JSON_STRING,
    WG_JSON_ARRAY,
    WG_JSON_OBJECT,
  } WgJsonType;

  /* A node of a JSON tree. Nodes are stored in preorder: the descendants of a node follow it. */
  typedef struct
  {
    const char *key, *text;
    unsigned key_length, text_length;
    unsigned n_descendants;
    WgJsonType type;
  } WgJsonNode;

  typedef struct WgSimdjson WgSimdjson;

  WgSimdjson *wg_simdjson_new (void);
  void wg_simdjson_free (WgSimdjson *parser);

  /* Returns the root node of the object or array in @text, or NULL if it is invalid. */
  const WgJsonNode *wg_simdjson_parse (WgSimdjson *parser, const char *text, size_t length,
                                       unsigned max_depth);

#ifdef __cplusplus
}
#endif
