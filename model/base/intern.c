#include "model/base/intern.h"

#include "model/base/span-index.h"

#define SHARD_BITS 4
#define RECENT_CACHE_BITS 8

/* Not g_intern_string(): its memory use is quadratic in the number of strings. The table is sharded to reduce
 * lock contention. */
typedef struct
{
  GMutex lock;
  WgSpanIndex *index;
  GStringChunk *storage;
  GPtrArray *texts; /* indexed by the values stored in the index field */
} InternShard;

static const char *
intern_in_shard (InternShard *shard, WgSpan span)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shard->lock);
  const WgSpanSlot *slot;

  if (shard->index == NULL)
    {
      shard->index = wg_span_index_new ();
      shard->storage = g_string_chunk_new (4096);
      shard->texts = g_ptr_array_new ();
    }
  slot = wg_span_index_find (shard->index, span);
  if (slot != NULL)
    return shard->texts->pdata[slot->value];
  span.text = g_string_chunk_insert_len (shard->storage, span.text, span.length);
  wg_span_index_insert_borrowed (shard->index, span, shard->texts->len);
  g_ptr_array_add (shard->texts, (gpointer) span.text);
  return span.text;
}

/* Returns the first noncharacter in the valid UTF-8 @span, or NULL. PDF and SVG cannot represent them. */
static char *
find_noncharacter (WgSpan span)
{
  for (const char *c = span.text; c < span.text + span.length; c = g_utf8_next_char (c))
    {
      gunichar character = g_utf8_get_char (c);

      if ((character & 0xfffe) == 0xfffe || (character >= 0xfdd0 && character <= 0xfdef))
        return (char *) c;
    }
  return NULL;
}

static gboolean
is_printable_utf8 (WgSpan span)
{
  guchar min_byte = 0xff, max_byte = 0;

  for (gsize i = 0; i < span.length; i++)
    {
      min_byte = MIN (min_byte, (guchar) span.text[i]);
      max_byte = MAX (max_byte, (guchar) span.text[i]);
    }
  return min_byte >= ' '
         && (max_byte < 0x80
             || (g_utf8_validate_len (span.text, span.length, NULL) && find_noncharacter (span) == NULL));
}

static const char *
intern_sanitized (WgSpan span)
{
  g_autofree char *sanitized = g_utf8_make_valid (span.text, span.length);

  for (char *c = sanitized; *c != '\0'; c++)
    if ((guchar) *c < ' ')
      *c = ' ';
  for (char *c = sanitized, *end = c + strlen (c); (c = find_noncharacter ((WgSpan){ c, end - c })) != NULL;)
    memset (c, ' ', g_utf8_next_char (c) - c);
  return wg_intern_text (sanitized);
}

const char *
wg_intern_span (WgSpan span)
{
  static InternShard shards[1 << SHARD_BITS];
  /* A thread-local cache, so that frequent strings such as "float" need no lock. */
  static _Thread_local WgSpan recent_cache[1 << RECENT_CACHE_BITS];
  /* Mix the hash again, because the index of a shard uses the high bits of the unmixed hash. */
  guint64 hash = wg_hash_combine (wg_span_hash (span), 0);
  WgSpan *cache_entry = &recent_cache[hash >> (64 - RECENT_CACHE_BITS)];

  if (cache_entry->text != NULL && wg_span_equal (*cache_entry, span))
    return cache_entry->text;
  if (!is_printable_utf8 (span))
    return intern_sanitized (span);
  *cache_entry = (WgSpan){ intern_in_shard (&shards[hash >> (64 - SHARD_BITS)], span), span.length };
  return cache_entry->text;
}

const char *
wg_intern_text (const char *text)
{
  return text != NULL ? wg_intern_span (wg_span_from_text (text)) : NULL;
}

const char *
wg_reserve_unique_name (GHashTable *used_names, const char *requested_name)
{
  const char *base_name = wg_intern_text (requested_name);
  const char *name = base_name;
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (used_names, base_name));

  while (g_hash_table_contains (used_names, name))
    {
      g_autofree char *numbered_name = g_strdup_printf ("%s (%u)", base_name, ++number);

      name = wg_intern_text (numbered_name);
    }
  g_hash_table_insert (used_names, (gpointer) name, GUINT_TO_POINTER (1));
  g_hash_table_insert (used_names, (gpointer) base_name, GUINT_TO_POINTER (MAX (number, 1)));
  return name;
}
