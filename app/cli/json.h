/* A JSON writer that inserts commas automatically. */
#pragma once

#include <glib.h>

/* In these functions, @key is NULL for an array element and for the root value. */
void wg_json_begin_container (GString *json, const char *key, char bracket);
void wg_json_end_container (GString *json, char bracket);
/* A NULL @text and a non-finite @number are written as null. */
void wg_json_add_text (GString *json, const char *key, const char *text);
void wg_json_add_number (GString *json, const char *key, double number);
void wg_json_add_boolean (GString *json, const char *key, gboolean value);
