/* A report is a signature, a file header and blocks. A block is a header and a payload of modules and
 * results. Each of these is a protobuf message preceded by its length. One message is in memory at a time. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/input-limits.h"
#include "model/readers/ncu/readers.h"
#include "model/readers/ncu/report/results.h"

#define SIGNATURE "NVR\0"
#define SUPPORTED_VERSION 7U
#define LENGTH_SIZE 4U
/* The buffer grows as data arrives, so that a false length cannot cause a large allocation. */
#define READ_CHUNK_BYTES ((gsize) 1 << 20)

enum
{
  FILE_HEADER_VERSION = 1,
  STRING_TABLE_STRINGS = 1,
  PROCESS_ID = 1
};

/* The session (3) and all of the process but its ID describe the user's machine, and are never read. */
enum
{
  BLOCK_MODULE_COUNT = 1,
  BLOCK_KERNEL_COUNT = 2,
  BLOCK_STRING_TABLE = 4,
  BLOCK_PAYLOAD_SIZE = 5,
  BLOCK_PROCESS = 6,
  BLOCK_RANGE_COUNT = 7,
  BLOCK_COMMAND_LIST_COUNT = 8,
  BLOCK_GRAPH_COUNT = 9,
  N_BLOCK_FIELDS
};

static const guint result_count_fields[WG_NCU_N_RESULT_TYPES] = {
  [WG_NCU_RESULT_KERNEL] = BLOCK_KERNEL_COUNT,
  [WG_NCU_RESULT_RANGE] = BLOCK_RANGE_COUNT,
  [WG_NCU_RESULT_COMMAND_LIST] = BLOCK_COMMAND_LIST_COUNT,
  [WG_NCU_RESULT_GRAPH] = BLOCK_GRAPH_COUNT,
};

typedef struct
{
  WgReadContext *context;
  WgNcuModules *modules;
  WgNcuResults *results;
  GString *buffer;
  guint64 buffer_offset;   /* in the decompressed file */
  guint n_requested_bytes; /* by the last read */
  const char *error_position;
  guint n_problems;
  char *first_problem;
} Container;

G_GNUC_PRINTF (3, 4)
static void
add_problem (Container *container, guint64 offset, const char *format, ...)
{
  g_autofree char *reason = NULL;
  g_autofree char *offset_text = NULL;
  va_list arguments;

  if (container->n_problems++ > 0)
    return;
  va_start (arguments, format);
  reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  offset_text = g_strdup_printf ("%" G_GUINT64_FORMAT, offset);
  container->first_problem = g_strdup_printf (_ ("At byte offset %1$s, %2$s"), offset_text, reason);
}

/* Replaces the buffer with the next @length bytes. Returns FALSE if there are fewer. */
static gboolean
read_bytes (Container *container, guint length)
{
  GString *buffer = g_string_truncate (container->buffer, 0);

  container->buffer_offset = wg_byte_stream_get_offset (container->context->byte_stream);
  container->n_requested_bytes = length;
  while (buffer->len < length && container->context->error == NULL)
    {
      gsize start = buffer->len, size = MIN (length - start, READ_CHUNK_BYTES);
      GError *error = NULL;
      gssize n_read =
          wg_byte_stream_read (container->context->byte_stream,
                               g_string_set_size (buffer, start + size)->str + start, size, &error);

      g_string_truncate (buffer, start + MAX (n_read, 0));
      if (error != NULL)
        wg_read_context_take_error (container->context, error);
      if (n_read != (gssize) size)
        break;
    }
  return buffer->len == length && container->context->error == NULL;
}

static gboolean
report_truncation (Container *container)
{
  add_problem (container, container->buffer_offset + container->buffer->len,
               _ ("the file is truncated: a read of %1$u bytes returned %2$u"), container->n_requested_bytes,
               (guint) container->buffer->len);
  return FALSE;
}

/* Reads the message whose length is in the buffer. It must end at or before the file offset @end. */
static gboolean
read_message_body (Container *container, guint64 end, WgProtobufMessage *message)
{
  guint length =
      wg_byte_cursor_read_integer (&(WgByteCursor){ { container->buffer->str, LENGTH_SIZE } }, LENGTH_SIZE);

  if (container->buffer_offset + LENGTH_SIZE + length > end)
    add_problem (container, container->buffer_offset,
                 _ ("a message of %1$u bytes exceeds its block by %2$u bytes"), length,
                 (guint) (container->buffer_offset + LENGTH_SIZE + length - end));
  else if (length > WG_MAX_MESSAGE_BYTES)
    add_problem (container, container->buffer_offset,
                 _ ("a message of %1$u bytes exceeds the limit of %2$u bytes"), length, WG_MAX_MESSAGE_BYTES);
  else if (read_bytes (container, length))
    {
      container->error_position = NULL;
      *message = (WgProtobufMessage){ { container->buffer->str, length }, &container->error_position };
      return TRUE;
    }
  else
    report_truncation (container);
  return FALSE;
}

static gboolean
read_message (Container *container, guint64 end, WgProtobufMessage *message)
{
  return read_bytes (container, LENGTH_SIZE) ? read_message_body (container, end, message)
                                             : report_truncation (container);
}

/* Returns FALSE, and adds a problem, if a field of the current message was malformed. */
static gboolean
check_message (Container *container)
{
  if (container->error_position != NULL)
    add_problem (container, container->buffer_offset + (container->error_position - container->buffer->str),
                 _ ("a protobuf field is malformed"));
  return container->error_position == NULL;
}

static gboolean
read_modules (Container *container, guint64 count, guint32 process_id, guint64 end)
{
  WgProtobufMessage message;

  for (guint64 i = 0; i < count; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!read_message (container, end, &message))
        return FALSE;
      if (!wg_ncu_modules_read (container->modules, process_id, message, &error))
        add_problem (container, container->buffer_offset, _ ("the cubin of a module cannot be parsed: %s"),
                     error->message);
      check_message (container);
    }
  return TRUE;
}

static gboolean
read_results (Container *container, WgNcuResultType type, guint64 count, guint32 process_id, guint64 end)
{
  WgProtobufMessage message;

  for (guint64 i = 0; i < count; i++)
    {
      if (!read_message (container, end, &message))
        return FALSE;
      wg_ncu_results_read (container->results, type, process_id, message, container->buffer_offset);
      check_message (container);
    }
  return TRUE;
}

/* Skips the entries of unknown types that precede the file offset @end. */
static gboolean
skip_to (Container *container, guint64 end)
{
  for (guint64 offset; (offset = wg_byte_stream_get_offset (container->context->byte_stream)) < end;)
    if (!read_bytes (container, MIN (end - offset, READ_CHUNK_BYTES)))
      return report_truncation (container);
  return TRUE;
}

/* Returns FALSE at the end of the file, or if the next block cannot be located. */
static gboolean
read_block (Container *container)
{
  WgProtobufField fields[N_BLOCK_FIELDS];
  WgProtobufMessage header, string;
  guint32 process_id;
  guint64 end;

  if (!read_bytes (container, LENGTH_SIZE))
    return container->buffer->len > 0 && report_truncation (container);
  if (!read_message_body (container, G_MAXUINT64, &header))
    return FALSE;
  /* A writer that was interrupted can leave zeros. */
  if (header.bytes.length == 0)
    wg_protobuf_set_error (header);
  wg_protobuf_index_fields (header, fields, N_BLOCK_FIELDS);
  while (wg_protobuf_next_message (&fields[BLOCK_STRING_TABLE].message, STRING_TABLE_STRINGS, &string))
    wg_ncu_results_add_string (container->results, string.bytes);
  process_id = wg_protobuf_get_integer (fields[BLOCK_PROCESS].message, PROCESS_ID);
  end = container->buffer_offset + container->buffer->len + (guint32) fields[BLOCK_PAYLOAD_SIZE].integer;

  if (!check_message (container)
      || !read_modules (container, fields[BLOCK_MODULE_COUNT].integer, process_id, end))
    return FALSE;
  for (WgNcuResultType type = 0; type < WG_NCU_N_RESULT_TYPES; type++)
    if (!read_results (container, type, fields[result_count_fields[type]].integer, process_id, end))
      return FALSE;
  return skip_to (container, end);
}

static gboolean
read_file_header (Container *container)
{
  WgProtobufMessage header;
  guint version;

  if (!read_bytes (container, sizeof SIGNATURE - 1) || !read_message (container, G_MAXUINT64, &header))
    return FALSE;
  version = wg_protobuf_get_integer (header, FILE_HEADER_VERSION);
  if (!check_message (container))
    return FALSE;
  if (version != SUPPORTED_VERSION)
    add_problem (container, container->buffer_offset,
                 _ ("the report has format version %1$u, but only version %2$u can be read. Export it with "
                    "“ncu --import REPORT --page raw --csv”"),
                 version, SUPPORTED_VERSION);
  return version == SUPPORTED_VERSION;
}

static void
report_problems (const Container *container)
{
  WgFile *file = container->context->file;

  if (file->tables->len == 0)
    wg_read_context_set_error (container->context, WG_ERROR_BAD_INPUT, "%s", container->first_problem);
  else
    wg_notes_add (file->notes, 0,
                  ngettext ("%1$s. The report has %2$u invalid message; its readable results are shown",
                            "%1$s. The report has %2$u invalid messages; its readable results are shown",
                            container->n_problems),
                  container->first_problem, container->n_problems);
}

static void
read_report (WgReadContext *context)
{
  g_autoptr (WgNcuModules) modules = wg_ncu_modules_new ();
  g_autoptr (WgNcuResults) results = wg_ncu_results_new (context, modules);
  g_autoptr (GString) buffer = g_string_new (NULL);
  Container container = { context, modules, results, buffer };
  guint64 offset = 0;

  if (read_file_header (&container))
    while (read_block (&container))
      ;
  if (!wg_ncu_results_resolve_names (results, &offset))
    add_problem (&container, offset, _ ("a result has a metric whose name index is not in the string table"));
  if (context->error == NULL)
    wg_ncu_results_finish (results);
  if (container.n_problems > 0)
    report_problems (&container);
  g_free (container.first_problem);
}

static WgConfidence
detect_report (const WgProbe *probe)
{
  return wg_span_has_magic (probe->prefix, SIGNATURE) ? WG_CONFIDENCE_HIGH : WG_CONFIDENCE_NONE;
}

const WgReader wg_ncu_report_reader = { "ncu-report", WG_CONTAINER_BINARY, detect_report, read_report };
