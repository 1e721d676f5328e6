/* Splits a JSON file of any size into the texts of its values, in constant memory. It tracks only strings and
 * brackets; json.h parses the texts. After an error or the end of the input, every function returns FALSE. */
#pragma once

#include "model/base/span.h"
#include "model/io/byte-stream.h"

#define WG_MAX_JSON_VALUE_BYTES ((gsize) 32 << 20)

typedef struct WgJsonStream WgJsonStream;

/* @byte_stream is at offset 0. */
WgJsonStream *wg_json_stream_new (WgByteStream *byte_stream);
void wg_json_stream_free (WgJsonStream *stream);

/* If the next value starts with @bracket, which is '{' or '[', consumes that bracket and returns TRUE. */
gboolean wg_json_stream_enter (WgJsonStream *stream, char bracket);

/* The texts from the following functions are valid until the next call on @stream, and are padded for
 * wg_json_parse_padded(). */

/* Reads the next key of the current object, without unescaping it. At the end of the object, consumes its
 * closing brace and returns FALSE. */
gboolean wg_json_stream_read_key (WgJsonStream *stream, WgSpan *key);
gboolean wg_json_stream_read_value (WgJsonStream *stream, WgSpan *text);

/* Replaces the contents of @texts, an array of WgSpan, with about a megabyte of elements of the current
 * array, or of top-level values (JSON Lines). At the end of the array, consumes its closing bracket and
 * returns FALSE. */
gboolean wg_json_stream_read_batch (WgJsonStream *stream, GArray *texts);

/* Returns the byte offset in the input of @text, which is the most recent key, value or part of a batch. */
guint64 wg_json_stream_get_offset (const WgJsonStream *stream, WgSpan text);

/* Returns FALSE if reading failed, or with WG_ERROR_BAD_INPUT or WG_ERROR_LIMIT and the byte offset if the
 * input is malformed or truncated. The values that were read before remain correct. */
gboolean wg_json_stream_finish (WgJsonStream *stream, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgJsonStream, wg_json_stream_free)
