#include "model/base/error.h"

typedef struct
{
  char *command;
} WgErrorPrivate;

static void
wg_error_private_init (WgErrorPrivate *fields)
{
  fields->command = NULL;
}

static void
wg_error_private_copy (const WgErrorPrivate *source, WgErrorPrivate *destination)
{
  destination->command = g_strdup (source->command);
}

static void
wg_error_private_clear (WgErrorPrivate *fields)
{
  g_free (fields->command);
}

G_DEFINE_EXTENDED_ERROR (WgError, wg_error)

void
wg_error_set_command (GError *error, const char *command)
{
  g_free (wg_error_get_private (error)->command);
  wg_error_get_private (error)->command = g_strdup (command);
}

const char *
wg_error_get_command (const GError *error)
{
  return error->domain == WG_ERROR ? wg_error_get_private (error)->command : NULL;
}

gboolean
wg_set_error (GError **error, WgError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (WG_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}
