/* Persistent user preferences. They are stored in a key file, so no GSettings schema has to be installed. */
#pragma once

#include <gio/gio.h>

/* Returns @default_value if @key is missing or its value is outside [@min_value, @max_value]. */
double wg_preferences_get_number (const char *group, const char *key, double min_value, double max_value,
                                  double default_value);
void wg_preferences_set_number (const char *group, const char *key, double value);

/* Returns NULL if @key is missing. */
char *wg_preferences_get_text (const char *group, const char *key);
/* A NULL @text removes @key. */
void wg_preferences_set_text (const char *group, const char *key, const char *text);

void wg_preferences_remove_group (const char *group);

/* Returns the directory of the last file selected in a file chooser, or NULL. */
GFile *wg_preferences_get_last_directory (void);
void wg_preferences_set_last_directory (GFile *directory);

/* Returns an array of GFile, most recent first. */
GPtrArray *wg_preferences_list_recent_files (void);
void wg_preferences_add_recent_file (GFile *location);

void wg_preferences_save (void);
