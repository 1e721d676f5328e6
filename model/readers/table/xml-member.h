/* Streams an XML member of a zip archive. */
#pragma once

#include "model/parse/read-context.h"

/* Parses the member @path of the file of @context. Sets the error of @context and returns FALSE on failure. A
 * member that does not exist is empty unless @is_required. */
gboolean wg_parse_xml_member (WgReadContext *context, const char *path, gboolean is_required,
                              const GMarkupParser *parser, gpointer data);

/* These functions ignore namespace prefixes. */
gboolean wg_xml_name_equals (const char *name, const char *local_name);
/* Returns "" if there is no such attribute. */
const char *wg_xml_find_attribute (const char **names, const char **values, const char *local_name);
