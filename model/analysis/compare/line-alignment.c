/* The patience diff: lines that are unique in both versions anchor the alignment, and the short sections
 * between them get an exact longest common subsequence. */
#include "model/analysis/compare/line-alignment.h"

/* These bound the work per line. */
#define MAX_EXACT_LENGTH 256
#define MAX_DEPTH 8

/* The lines from @start up to, but excluding, @end. */
typedef struct
{
  guint start[2], end[2];
} Section;

typedef struct
{
  const WgLineRange *ranges;
  guint64 *hashes[2]; /* by line, from the first line of the range */
  GArray *pairs;
} Aligner;

/* An entry of the open-addressing table of a section. */
typedef struct
{
  guint64 hash;
  guint lines[2]; /* 0 if the text does not occur, and G_MAXUINT if it is repeated */
} Occurrence;

static void align_section (Aligner *aligner, Section section, guint depth);

static WgSpan
get_text (const Aligner *aligner, guint version, guint line)
{
  return wg_span_trim (wg_listing_get_line (aligner->ranges[version].listing, line));
}

static guint64
get_hash (const Aligner *aligner, guint version, guint line)
{
  return aligner->hashes[version][line - aligner->ranges[version].first_line];
}

/* FNV-1a. The result is odd, so that 0 marks a free entry. */
static guint64
hash_text (WgSpan text)
{
  guint64 hash = 0xcbf29ce484222325;

  for (gsize i = 0; i < text.length; i++)
    hash = (hash ^ (guchar) text.text[i]) * 0x100000001b3;
  return (hash ^ hash >> 32) | 1;
}

static gboolean
are_equal (const Aligner *aligner, guint first, guint second)
{
  return get_hash (aligner, 0, first) == get_hash (aligner, 1, second)
         && wg_span_equal (get_text (aligner, 0, first), get_text (aligner, 1, second));
}

static void
pair_by_position (Aligner *aligner, Section section)
{
  for (guint i = 0; i < MAX (section.end[0] - section.start[0], section.end[1] - section.start[1]); i++)
    {
      WgLinePair pair = { { section.start[0] + i < section.end[0] ? section.start[0] + i : 0,
                            section.start[1] + i < section.end[1] ? section.start[1] + i : 0 } };

      pair.is_equal =
          pair.lines[0] > 0 && pair.lines[1] > 0 && are_equal (aligner, pair.lines[0], pair.lines[1]);
      g_array_append_val (aligner->pairs, pair);
    }
}

/* Returns a score that is highest for equal lines, and otherwise grows with their common prefix and suffix.
 */
static guint
score_pair (const Aligner *aligner, guint first_line, guint second_line)
{
  WgSpan first = get_text (aligner, 0, first_line), second = get_text (aligner, 1, second_line);
  gsize limit = MIN (first.length, second.length), prefix = 0, suffix = 0;

  while (prefix < limit && first.text[prefix] == second.text[prefix])
    prefix++;
  while (prefix + suffix < limit
         && first.text[first.length - 1 - suffix] == second.text[second.length - 1 - suffix])
    suffix++;
  /* Blank lines and braces are weak evidence. */
  if (prefix == MAX (first.length, second.length))
    return first.length > 2 ? 12 : 4;
  return (guint) (10 * (prefix + suffix) / MAX (first.length, second.length));
}

/* Maximizes the sum of the scores of the pairs. */
static void
align_exactly (Aligner *aligner, Section section)
{
  gsize height = section.end[0] - section.start[0], width = section.end[1] - section.start[1],
        stride = width + 1;
  g_autofree guint16 *scores = g_new0 (guint16, (height + 1) * stride); /* of the remaining lines */
  Section gap = { { section.start[0], section.start[1] } };

  for (gsize i = height; i-- > 0;)
    for (gsize j = width; j-- > 0;)
      {
        guint16 *cell = &scores[i * stride + j];
        guint paired = cell[stride + 1] + score_pair (aligner, section.start[0] + i, section.start[1] + j);

        *cell = (guint16) MAX (paired, MAX (cell[1], cell[stride]));
      }
  for (gsize i = 0, j = 0; i < height && j < width;)
    {
      const guint16 *cell = &scores[i * stride + j];

      if (*cell == cell[stride])
        i++;
      else if (*cell == cell[1])
        j++;
      else
        {
          gap.end[0] = section.start[0] + i++;
          gap.end[1] = section.start[1] + j++;
          pair_by_position (aligner, gap);
          pair_by_position (aligner,
                            (Section){ { gap.end[0], gap.end[1] }, { gap.end[0] + 1, gap.end[1] + 1 } });
          gap = (Section){ { gap.end[0] + 1, gap.end[1] + 1 } };
        }
    }
  pair_by_position (aligner, (Section){ { gap.start[0], gap.start[1] }, { section.end[0], section.end[1] } });
}

static Occurrence *
find_occurrence (Occurrence *table, gsize mask, guint64 hash)
{
  gsize index = hash >> 1 & mask;

  while (table[index].hash != 0 && table[index].hash != hash)
    index = (index + 1) & mask;
  table[index].hash = hash;
  return &table[index];
}

/* Returns a WgLinePair for each text that occurs once in each version, in the order of the first. */
static GArray *
list_unique_pairs (const Aligner *aligner, Section section)
{
  gsize mask =
      ((gsize) 2 << g_bit_storage (section.end[0] - section.start[0] + section.end[1] - section.start[1]))
      - 1;
  g_autofree Occurrence *table = g_new0 (Occurrence, mask + 1);
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (WgLinePair));

  for (guint version = 0; version < 2; version++)
    for (guint line = section.start[version]; line < section.end[version]; line++)
      {
        Occurrence *occurrence = find_occurrence (table, mask, get_hash (aligner, version, line));

        occurrence->lines[version] = occurrence->lines[version] == 0 ? line : G_MAXUINT;
      }
  for (guint line = section.start[0]; line < section.end[0]; line++)
    {
      const guint *lines = find_occurrence (table, mask, get_hash (aligner, 0, line))->lines;

      if (lines[0] == line && lines[1] != 0 && lines[1] != G_MAXUINT && are_equal (aligner, line, lines[1]))
        g_array_append_vals (pairs, &(WgLinePair){ { line, lines[1] }, TRUE }, 1);
    }
  return pairs;
}

/* Reduces @pairs to their longest subsequence that also ascends in the second version. */
static void
retain_ascending_pairs (GArray *pairs)
{
  g_autofree guint *tails =
      g_new (guint, pairs->len + 1); /* the last pair of the best subsequence per length */
  g_autofree guint *predecessors = g_new (guint, pairs->len + 1);
  guint length = 0;

  for (guint i = 0; i < pairs->len; i++)
    {
      guint low = 0, high = length;

      while (low < high)
        {
          guint middle = (low + high) / 2;

          if (wg_line_pairs_get_at (pairs, tails[middle])->lines[1]
              < wg_line_pairs_get_at (pairs, i)->lines[1])
            low = middle + 1;
          else
            high = middle;
        }
      predecessors[i] = low > 0 ? tails[low - 1] : 0;
      tails[low] = i;
      length = MAX (length, low + 1);
    }
  for (guint i = length; i > 1; i--)
    tails[i - 2] = predecessors[tails[i - 1]];
  for (guint i = 0; i < length; i++)
    *wg_line_pairs_get_at (pairs, i) = *wg_line_pairs_get_at (pairs, tails[i]);
  g_array_set_size (pairs, length);
}

static void
align_between_anchors (Aligner *aligner, Section section, guint depth)
{
  g_autoptr (GArray) anchors = list_unique_pairs (aligner, section);

  retain_ascending_pairs (anchors);
  for (guint i = 0; i < anchors->len; i++)
    {
      const WgLinePair *anchor = wg_line_pairs_get_at (anchors, i);

      align_section (
          aligner,
          (Section){ { section.start[0], section.start[1] }, { anchor->lines[0], anchor->lines[1] } },
          depth + 1);
      g_array_append_vals (aligner->pairs, anchor, 1);
      section.start[0] = anchor->lines[0] + 1;
      section.start[1] = anchor->lines[1] + 1;
    }
  align_section (aligner, section, anchors->len > 0 ? depth + 1 : MAX_DEPTH);
}

static void
align_section (Aligner *aligner, Section section, guint depth)
{
  Section middle = section;
  guint lengths[2];

  while (middle.start[0] < middle.end[0] && middle.start[1] < middle.end[1]
         && are_equal (aligner, middle.start[0], middle.start[1]))
    g_array_append_vals (aligner->pairs, &(WgLinePair){ { middle.start[0]++, middle.start[1]++ }, TRUE }, 1);
  while (middle.start[0] < middle.end[0] && middle.start[1] < middle.end[1]
         && are_equal (aligner, middle.end[0] - 1, middle.end[1] - 1))
    {
      middle.end[0]--;
      middle.end[1]--;
    }
  for (guint version = 0; version < 2; version++)
    lengths[version] = middle.end[version] - middle.start[version];
  if (MIN (lengths[0], lengths[1]) > 0 && depth < MAX_DEPTH)
    align_between_anchors (aligner, middle, depth);
  else if (MIN (lengths[0], lengths[1]) > 0 && MAX (lengths[0], lengths[1]) <= MAX_EXACT_LENGTH)
    align_exactly (aligner, middle);
  else
    pair_by_position (aligner, middle);
  pair_by_position (aligner,
                    (Section){ { middle.end[0], middle.end[1] }, { section.end[0], section.end[1] } });
}

GArray *
wg_align_lines (const WgLineRange ranges[2])
{
  Aligner aligner = { ranges, .pairs = g_array_new (FALSE, FALSE, sizeof (WgLinePair)) };
  Section section;

  for (guint version = 0; version < 2; version++)
    {
      section.start[version] = ranges[version].first_line;
      section.end[version] = MAX (ranges[version].last_line + 1, section.start[version]);
      aligner.hashes[version] = g_new0 (guint64, section.end[version] - section.start[version] + 1);
      for (guint line = section.start[version]; line < section.end[version]; line++)
        aligner.hashes[version][line - section.start[version]] =
            hash_text (get_text (&aligner, version, line));
    }
  align_section (&aligner, section, 0);
  g_free (aligner.hashes[0]);
  g_free (aligner.hashes[1]);
  return aligner.pairs;
}
