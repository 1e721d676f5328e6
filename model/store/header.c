#include "model/store/header.h"

#include "model/io/directory.h"
#include "model/store/study-file.h"

#define DATABASE_SIGNATURE "SQLite format 3"

typedef struct
{
  char signature[sizeof DATABASE_SIGNATURE];
  guint32 unused_fields[11];
  guint32 user_version, vacuum_mode, application_id; /* big-endian */
} SqliteHeader;

static gboolean
read_header (GFile *location, SqliteHeader *header)
{
  g_autoptr (GFileInfo) info = wg_location_query_info (location, NULL, NULL);
  g_autoptr (GInputStream) stream = NULL;
  gsize length = 0;

  /* Only regular files are opened: bytes consumed from a pipe would be unavailable to the readers. */
  if (info != NULL && g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR)
    stream = wg_location_read (location, NULL, NULL);
  return stream != NULL && g_input_stream_read_all (stream, header, sizeof *header, &length, NULL, NULL)
         && length == sizeof *header
         && memcmp (header->signature, DATABASE_SIGNATURE, sizeof DATABASE_SIGNATURE) == 0;
}

gboolean
wg_location_is_study (GFile *location)
{
  SqliteHeader header;

  return read_header (location, &header)
         && GUINT32_FROM_BE (header.application_id) == WG_STUDY_APPLICATION_ID;
}

guint32
wg_location_get_study_version (GFile *location)
{
  SqliteHeader header;

  return read_header (location, &header) && GUINT32_FROM_BE (header.application_id) == WG_STUDY_APPLICATION_ID
             ? GUINT32_FROM_BE (header.user_version)
             : 0;
}
