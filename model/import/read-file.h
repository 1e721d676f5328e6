/* Reads one file with the reader that detects its format. */
#pragma once

#include "model/base/progress.h"
#include "model/parse/text/line-reader.h"
#include "model/study/file.h"

/* @column_overrides maps the columns of a CSV campaign, as "NAME=HEADER" strings. It and @progress may be
 * NULL. An error message starts with the file name. An archive that no reader detects fails with
 * G_IO_ERROR_IS_DIRECTORY. */
WgFile *wg_read_file (GFile *location, const char *const *column_overrides, WgProgress *progress,
                      GError **error);

/* Returns a reader of the text of @location, or of the CSV text of its first table if it has another syntax.
 */
WgLineReader *wg_open_table_text (GFile *location, WgProgress *progress, GError **error);
