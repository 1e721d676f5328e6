/* nvdisasm is slow to start, and rejects cubins with absolute addresses. It therefore receives one raw image
 * per architecture: the concatenated code of the functions. */
#include "model/readers/ncu/report/disassembly.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <utime.h>

#include "model/base/error.h"
#include "model/io/atomic-write.h"
#include "model/io/cache.h"
#include "model/io/subprocess.h"

#define TIMEOUT_MS 120000U
#define MAX_IMAGE_BYTES ((guint) 32 << 20)
#define MAX_ARCHITECTURES 8U
#define MAX_CACHE_BYTES ((guint64) 256 << 20)
/* From this architecture on, a suffix enables the instructions that are specific to it. */
#define FIRST_SPECIFIC_ARCHITECTURE 90

typedef struct
{
  guint architecture;
  GByteArray *code;
  GHashTable *addresses;    /* WgCubinFunction → its address in @code */
  GHashTable *instructions; /* address → text */
} Image;

struct WgNcuDisassembly
{
  Image images[MAX_ARCHITECTURES];
  guint n_images;
};

static guint
find_image (const WgNcuDisassembly *disassembly, const WgCubinFunction *function)
{
  guint index = 0;

  while (index < disassembly->n_images
         && disassembly->images[index].architecture != function->cubin->architecture)
    index++;
  return index;
}

static gboolean
add_function (WgNcuDisassembly *disassembly, const WgCubinFunction *function)
{
  guint index = find_image (disassembly, function);
  Image *image = &disassembly->images[index];

  if (index == MAX_ARCHITECTURES)
    return FALSE;
  disassembly->n_images = MAX (disassembly->n_images, index + 1);
  if (image->code == NULL)
    *image = (Image){ function->cubin->architecture, g_byte_array_new (), g_hash_table_new (NULL, NULL),
                      g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  if (function->code.length > MAX_IMAGE_BYTES - image->code->len)
    return FALSE;
  g_hash_table_insert (image->addresses, (gpointer) function, GUINT_TO_POINTER (image->code->len));
  g_byte_array_append (image->code, (const guint8 *) function->code.text, function->code.length);
  return TRUE;
}

/* An instruction line has a hexadecimal address in a comment, the instruction, and a semicolon. */
static void
parse_output (Image *image, WgSpan output)
{
  WgSpan line, address, text;

  while (output.length > 0 && wg_span_cut (&output, "\n", &line))
    if (wg_span_starts_with (wg_span_trim (line), "/*") && wg_span_cut (&line, "/*", NULL)
        && wg_span_cut (&line, "*/", &address) && wg_span_cut (&line, ";", &text))
      g_hash_table_insert (image->instructions, GUINT_TO_POINTER (g_ascii_strtoull (address.text, NULL, 16)),
                           wg_span_copy (wg_span_trim (text)));
}

static GBytes *
run_disassembler (const char *program, const Image *image, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("warpglass-XXXXXX.bin", &stream, error);
  g_autofree char *architecture = g_strdup_printf (
      "SM%u%s", image->architecture, image->architecture >= FIRST_SPECIFIC_ARCHITECTURE ? "a" : "");
  GBytes *output = NULL;

  if (file == NULL)
    return NULL;
  if (g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), image->code->data,
                                 image->code->len, NULL, cancellable, error)
      && g_io_stream_close (G_IO_STREAM (stream), cancellable, error))
    output = wg_subprocess_run (WG_NAMES (program, "--binary", architecture, g_file_peek_path (file)),
                                TIMEOUT_MS, cancellable, error);
  g_clear_object (&stream);
  g_file_delete (file, NULL, NULL);
  return output;
}

/* The name is a hash of the code, its architecture, and the path and version of @program. */
static char *
get_cache_path (const char *program, const Image *image)
{
  g_autoptr (GFile) location = g_file_new_for_path (program);
  g_autofree char *version = wg_location_get_version (location);
  g_autofree char *identity = g_strdup_printf ("%s %s %u ", program, version, image->architecture);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  g_checksum_update (checksum, (const guchar *) identity, -1);
  g_checksum_update (checksum, image->code->data, image->code->len);
  return g_build_filename (g_get_user_cache_dir (), "warpglass", "sass", g_checksum_get_string (checksum),
                           NULL);
}

/* A failure to write the cache only makes the next import slower. */
static void
disassemble_image (const char *program, Image *image, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = get_cache_path (program, image), *directory = g_path_get_dirname (path);
  g_autoptr (GBytes) output = NULL;
  char *text;
  gsize length;

  if (g_file_get_contents (path, &text, &length, NULL))
    {
      output = g_bytes_new_take (text, length);
      g_utime (path, NULL); /* so that the least recently used files are pruned first */
    }
  else if ((output = run_disassembler (program, image, cancellable, error)) == NULL)
    return;
  else if (g_bytes_get_size (output) > 0 && g_mkdir_with_parents (directory, 0700) == 0)
    {
      g_file_set_contents (path, g_bytes_get_data (output, NULL), (gssize) g_bytes_get_size (output), NULL);
      wg_cache_prune (directory, MAX_CACHE_BYTES);
    }
  parse_output (image, (WgSpan){ g_bytes_get_data (output, NULL), g_bytes_get_size (output) });
}

WgNcuDisassembly *
wg_ncu_disassemble (const char *program, const GPtrArray *functions, GCancellable *cancellable,
                    GError **error)
{
  WgNcuDisassembly *disassembly = g_new0 (WgNcuDisassembly, 1);
  GError *first_error = NULL;

  for (guint i = 0; i < functions->len; i++)
    if (!add_function (disassembly, functions->pdata[i]) && first_error == NULL)
      wg_set_error (
          &first_error, WG_ERROR_LIMIT,
          _ ("The machine code exceeds the limit of %1$u MiB per architecture, or of %2$u architectures"),
          MAX_IMAGE_BYTES >> 20, MAX_ARCHITECTURES);
  for (guint i = 0; i < disassembly->n_images; i++)
    disassemble_image (program, &disassembly->images[i], cancellable,
                       first_error == NULL ? &first_error : NULL);
  if (first_error != NULL)
    g_propagate_error (error, first_error);
  return disassembly;
}

void
wg_ncu_disassembly_free (WgNcuDisassembly *disassembly)
{
  for (guint i = 0; i < disassembly->n_images; i++)
    {
      g_byte_array_unref (disassembly->images[i].code);
      g_hash_table_unref (disassembly->images[i].addresses);
      g_hash_table_unref (disassembly->images[i].instructions);
    }
  g_free (disassembly);
}

const char *
wg_ncu_disassembly_find (const WgNcuDisassembly *disassembly, const WgCubinFunction *function, guint offset,
                         guint *address)
{
  guint index = find_image (disassembly, function);
  gpointer start;

  if (index == disassembly->n_images
      || !g_hash_table_lookup_extended (disassembly->images[index].addresses, function, NULL, &start))
    return NULL;
  *address = GPOINTER_TO_UINT (start) + offset;
  return g_hash_table_lookup (disassembly->images[index].instructions, GUINT_TO_POINTER (*address));
}
