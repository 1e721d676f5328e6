/* The interface that every file format implements. model/import/reader-registry.c lists the readers. */
#pragma once

#include "model/io/container.h"
#include "model/parse/read-context.h"
#include "model/parse/text/csv-section.h"

/* The data from which a reader detects its format.
 *
 * Text is probed twice. First each line is probed, with @line_reader NULL, until one gets WG_CONFIDENCE_LOW
 * or higher. Unless that is WG_CONFIDENCE_HIGH, the file is then probed as a whole, with @line_reader set. */
typedef struct
{
  const char *file_name;
  WgSpan prefix;                  /* the first 64 KiB, decompressed but otherwise unmodified */
  const char *const *entry_names; /* the tables of a database, or the member paths of a zip archive */
  WgSpan line;                    /* for the whole file: the line that ended the first pass, or empty */
  WgLineReader *line_reader;      /* at any position; detect() may rewind and read it */
  const char *const *column_overrides;
} WgProbe;

typedef struct
{
  const char *name; /* the format that the `info` command prints; read() may append "-SUFFIX" or replace it */
  WgContainer container;
  /* The reader with the highest confidence reads the file; the first in the registry wins a tie. */
  WgConfidence (*detect) (const WgProbe *probe);
  /* Reads the file from its start, and reports errors to @context. The members of an archive are the children
   * of the file's location, and are opened with wg_byte_stream_open(). */
  void (*read) (WgReadContext *context);

  /* The following members may be NULL. */
  /* Makes this a section reader, whose output can share a text file with that of other section readers. For
   * each line that it detects, read() consumes one section, starting with that line. finish() is called at
   * the end of the file. */
  void (*finish) (WgReadContext *context);
  /* Replaces read() for a table in another syntax. Appends the CSV text of each table to @sections. */
  void (*convert) (WgReadContext *context, GPtrArray *sections);
} WgReader;

static inline WgConfidence
wg_confidence_from_signature (gboolean has_signature)
{
  return has_signature ? WG_CONFIDENCE_HIGH : WG_CONFIDENCE_NONE;
}

static inline gboolean
wg_probe_has_entry (const WgProbe *probe, const char *glob)
{
  for (const char *const *name = probe->entry_names; *name != NULL; name++)
    if (g_pattern_match_simple (glob, *name))
      return TRUE;
  return FALSE;
}
