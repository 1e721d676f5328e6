/* A CSV file cannot name its writer, so the checksum of all CSV output is logged in the cache directory. That
 * identifies an export under any name and header, including redirected standard output. */
#pragma once

#include "model/study/study.h"

typedef struct WgExportDigest WgExportDigest;

WgExportDigest *wg_export_digest_new (void);
void wg_export_digest_free (WgExportDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WgExportDigest, wg_export_digest_free)

void wg_export_digest_update (WgExportDigest *digest, const char *text, gsize length);

/* Logs @digest, unless a file of @study has the same content. Write errors are ignored, because most exports
 * are also recognized by their columns. */
void wg_export_log_add (WgExportDigest *digest, const WgStudy *study);
/* Calls wg_export_log_add () with the digest of @text. */
void wg_export_log_add_text (const char *text, gsize length, const WgStudy *study);
gboolean wg_export_log_contains (const WgFile *file);
