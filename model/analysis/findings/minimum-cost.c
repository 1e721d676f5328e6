#include "model/analysis/findings/minimum-cost.h"

#include <math.h>

#define MAX_ACCESS_BYTES 16
#define SECTOR_BYTES 32
#define SEGMENT_BYTES 128
#define BANK_ROW_BYTES 128

/* Returns the access width in bytes of a @mnemonic such as "ld.global.v2.f32". */
static guint
parse_access_width (WgSpan mnemonic)
{
  guint n_elements = 1, element_bits = 0;

  while (wg_span_cut (&mnemonic, ".", NULL))
    if (mnemonic.length >= 2 && g_ascii_isdigit (mnemonic.text[1]))
      {
        char *end;
        guint64 number = g_ascii_strtoull (mnemonic.text + 1, &end, 10);

        if (mnemonic.text[0] == 'v')
          n_elements = number;
        else if (strchr ("fsub", mnemonic.text[0]) != NULL)
          element_bits = *end == 'x' ? 2 * number : number;
      }
  return n_elements * element_bits / 8;
}

guint
wg_get_access_width (const WgStudy *study, const WgFindingLocation *location)
{
  const WgNamedListing *named_listing = wg_study_find_listing (study, location->parts[WG_LOCATION_FILE]);
  const WgInstruction *instruction =
      named_listing != NULL ? wg_listing_get_instruction (
          named_listing->listing, wg_value_to_integer (location->parts[WG_LOCATION_LINE]))
                            : NULL;
  g_autofree char *opcode_prefix = NULL;
  WgSpan remaining;

  if (instruction == NULL
      || !g_strv_contains (WG_NAMES ("ld", "ldu", "st", "atom", "red"),
                           wg_value_to_text (instruction->opcode)))
    return 0;
  opcode_prefix = g_strconcat (wg_value_to_text (instruction->opcode), ".", NULL);
  remaining = wg_listing_get_line (named_listing->listing, instruction->first_line);
  for (WgSpan word = wg_span_take_word (&remaining); word.length > 0; word = wg_span_take_word (&remaining))
    if (wg_span_find (word, opcode_prefix) != NULL)
      return parse_access_width (word);
  return 0;
}

static double
count_transfers (WgGpuConfig gpu, double n_threads, guint width, guint transfer_bytes)
{
  /* fmax () ignores a NAN argument. */
  return fmax (ceil (n_threads * (width > 0 ? width : MAX_ACCESS_BYTES) / transfer_bytes),
               fmax (gpu.shmem_warp_parts, 1));
}

WgMinimumCost
wg_compute_min_transactions (WgGpuConfig gpu, double n_threads, guint width)
{
  /* For coalesce_arch from 20 to 39, the transaction size depends on whether the load is cached in L1. */
  gboolean has_segments = gpu.coalesce_arch < 20, has_sectors = gpu.coalesce_arch >= 40;

  return (
      WgMinimumCost){ count_transfers (gpu, n_threads, width, has_segments ? SEGMENT_BYTES : SECTOR_BYTES),
                      width > 0 && (has_segments || has_sectors) };
}

WgMinimumCost
wg_compute_min_shared_passes (WgGpuConfig gpu, double n_threads, guint width)
{
  gboolean is_known = !isnan (gpu.shmem_warp_parts);

  /* Default to 2: the oldest GPUs serve each half-warp separately. */
  gpu.shmem_warp_parts = is_known ? gpu.shmem_warp_parts : 2;
  return (WgMinimumCost){ count_transfers (gpu, n_threads, width, BANK_ROW_BYTES), width > 0 && is_known };
}
