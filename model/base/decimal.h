/* Exact conversion between decimal text and double, in the C locale. */
#pragma once

#define WG_DECIMAL_BUFFER_SIZE 32
#define WG_MAX_EXACT_INTEGER 9007199254740992.0

#ifdef __cplusplus
extern "C"
{
#endif

  /* Returns a pointer to the first byte after the number, or @start if there is no number. */
  const char *wg_decimal_parse (const char *start, const char *end, double *value);
  /* Writes the shortest text that parses back to @value into @buffer, and returns @buffer. */
  const char *wg_decimal_format (double value, char buffer[WG_DECIMAL_BUFFER_SIZE]);

#ifdef __cplusplus
}
#endif
