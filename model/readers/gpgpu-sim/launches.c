#include "model/readers/gpgpu-sim/launches.h"

#include <math.h>

#include "model/parse/number/number.h"

struct WgLaunches
{
  GArray *entries;                 /* WgLaunch, in kernel_launch_uid order */
  GHashTable *resources_by_kernel; /* interned kernel name → WgLaunch without sizes */
};

static const WgLaunch unknown_launch = { WG_VALUE_MISSING, WG_VALUE_MISSING, NAN, NAN, NAN, NAN, NAN };

WgLaunches *
wg_launches_new (void)
{
  WgLaunches *launches = g_new (WgLaunches, 1);

  launches->entries = g_array_new (FALSE, FALSE, sizeof (WgLaunch));
  launches->resources_by_kernel = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return launches;
}

void
wg_launches_free (WgLaunches *launches)
{
  g_array_unref (launches->entries);
  g_hash_table_unref (launches->resources_by_kernel);
  g_free (launches);
}

/* Consumes a number and its terminating comma or parenthesis from @text. Returns NAN if it is invalid. */
static double
take_number (WgSpan *text)
{
  WgSpan digits = *text;
  guint64 number;

  if (!wg_span_cut (text, ",", &digits))
    wg_span_cut (text, ")", &digits);
  return wg_unsigned_parse (digits, 10, &number) ? (double) number : NAN;
}

static double
read_number (WgSpan line, const char *label)
{
  return wg_span_cut (&line, label, NULL) ? take_number (&line) : NAN;
}

/* Returns the product of the "(x,y,z)" that follows @label in @line, or NAN. */
static double
read_size (WgSpan line, const char *label)
{
  WgSpan extents;
  double size = 1;

  if (!wg_span_cut (&line, label, NULL) || !wg_span_cut (&line, "(", NULL)
      || !wg_span_cut (&line, ")", &extents))
    return NAN;
  for (int axis = 0; axis < 3; axis++)
    size *= take_number (&extents);
  return size;
}

static void
read_ptx_mode_line (WgLaunches *launches, WgSpan line)
{
  WgSpan prefix, name;
  WgLaunch launch = unknown_launch;
  double stream = read_number (line, "to stream ");

  if (!wg_span_cut (&line, " '", &prefix) || !wg_span_cut (&line, "'", &name))
    return;
  if (wg_span_ends_with (prefix, ": Kernel") && wg_span_find (line, "regs=") != NULL)
    {
      launch.registers = read_number (line, "regs=");
      launch.shared_bytes = read_number (line, "smem=");
      launch.local_bytes = read_number (line, "lmem=");
      g_hash_table_insert (launches->resources_by_kernel, (gpointer) wg_intern_span (name),
                           g_memdup2 (&launch, sizeof launch));
    }
  else if (wg_span_ends_with (prefix, "pushing kernel"))
    {
      const WgLaunch *resources = g_hash_table_lookup (launches->resources_by_kernel, wg_intern_span (name));

      launch = resources != NULL ? *resources : unknown_launch;
      launch.symbol = wg_value_from_span (name);
      launch.stream =
          isnan (stream) ? WG_VALUE_MISSING : wg_value_from_integer ((gint64) fmin (stream, G_MAXUINT32));
      launch.grid_size = read_size (line, "gridDim");
      launch.block_size = read_size (line, "blockDim");
      g_array_append_val (launches->entries, launch);
    }
}

static void
read_trace_mode_line (WgLaunches *launches, WgSpan line)
{
  WgSpan value = line, key;
  WgLaunch *launch;

  if (!wg_span_cut (&value, " = ", &key))
    return;
  if (wg_span_equals_text (key, "-kernel name"))
    g_array_append_val (launches->entries, unknown_launch);
  if (launches->entries->len == 0)
    return;

  launch = &g_array_index (launches->entries, WgLaunch, launches->entries->len - 1);
  if (wg_span_equals_text (key, "-kernel name"))
    launch->symbol = wg_value_from_span (wg_span_trim (value));
  else if (wg_span_equals_text (key, "-grid dim"))
    launch->grid_size = read_size (line, "=");
  else if (wg_span_equals_text (key, "-block dim"))
    launch->block_size = read_size (line, "=");
  else if (wg_span_equals_text (key, "-nregs"))
    launch->registers = take_number (&value);
  else if (wg_span_equals_text (key, "-shmem"))
    launch->shared_bytes = take_number (&value);
}

void
wg_launches_read_line (WgLaunches *launches, WgSpan line)
{
  if (wg_span_starts_with (line, "GPGPU-Sim PTX:"))
    read_ptx_mode_line (launches, line);
  else if (wg_span_starts_with (line, "-"))
    read_trace_mode_line (launches, line);
}

const WgLaunch *
wg_launches_find (const WgLaunches *launches, guint64 uid, WgSpan name)
{
  const WgLaunch *launch;

  if (uid == 0 || uid > launches->entries->len)
    return NULL;
  launch = &g_array_index (launches->entries, WgLaunch, uid - 1);
  /* Match by prefix, because some forks append the launch number to @name. */
  return wg_span_starts_with (name, wg_value_to_text (launch->symbol)) ? launch : NULL;
}
