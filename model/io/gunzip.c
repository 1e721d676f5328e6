#include "model/io/gunzip.h"

#include <glib/gi18n.h>

#include "model/base/error.h"

G_DECLARE_FINAL_TYPE (WgGunzip, wg_gunzip, WG, GUNZIP, GObject)

struct _WgGunzip
{
  GObject parent;
  GConverter *decompressor;
  gboolean is_between_members;
};

/* Takes ownership of @cause. Other errors are part of the GConverter protocol and must stay unchanged. */
static void
propagate_error (GError *cause, GConverterFlags flags, GError **error)
{
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    wg_set_error (error, WG_ERROR_BAD_INPUT, _ ("The gzip data is corrupt. Copy or compress the file again"));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)
           && (flags & G_CONVERTER_INPUT_AT_END) != 0)
    wg_set_error (
        error, WG_ERROR_BAD_INPUT,
        _ ("The gzip data is truncated. Copy the file again, or wait until the program that writes it exits"));
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  g_clear_error (&cause);
}

static GConverterResult
wg_gunzip_convert (GConverter *converter, const void *in, gsize in_size, void *out, gsize out_size,
                   GConverterFlags flags, gsize *n_read, gsize *n_written, GError **error)
{
  WgGunzip *self = WG_GUNZIP (converter);
  GError *cause = NULL;
  GConverterResult result;

  if (self->is_between_members && in_size == 0 && (flags & G_CONVERTER_INPUT_AT_END) != 0)
    {
      *n_read = *n_written = 0;
      return G_CONVERTER_FINISHED;
    }

  result =
      g_converter_convert (self->decompressor, in, in_size, out, out_size, flags, n_read, n_written, &cause);
  if (result == G_CONVERTER_ERROR)
    propagate_error (cause, flags, error);
  else
    self->is_between_members = result == G_CONVERTER_FINISHED;
  if (result != G_CONVERTER_FINISHED)
    return result;
  g_converter_reset (self->decompressor);
  return G_CONVERTER_CONVERTED;
}

static void
wg_gunzip_reset (GConverter *converter)
{
  g_converter_reset (WG_GUNZIP (converter)->decompressor);
}

static void
wg_gunzip_converter_iface_init (GConverterIface *iface)
{
  iface->convert = wg_gunzip_convert;
  iface->reset = wg_gunzip_reset;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (WgGunzip, wg_gunzip, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, wg_gunzip_converter_iface_init))

static void
wg_gunzip_finalize (GObject *object)
{
  g_object_unref (WG_GUNZIP (object)->decompressor);
  G_OBJECT_CLASS (wg_gunzip_parent_class)->finalize (object);
}

static void
wg_gunzip_class_init (WgGunzipClass *class)
{
  G_OBJECT_CLASS (class)->finalize = wg_gunzip_finalize;
}

static void
wg_gunzip_init (WgGunzip *self)
{
  self->decompressor = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
}

GConverter *
wg_gunzip_new (void)
{
  return g_object_new (wg_gunzip_get_type (), NULL);
}
