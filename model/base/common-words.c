#include "model/base/common-words.h"

static char
get_character (WgSpan name, gsize index, gboolean from_end)
{
  return name.text[from_end ? name.length - 1 - index : index];
}

/* Returns the length of the common words at one end of @names, including the delimiter that follows them. */
static gsize
measure_common_words (const WgSpan *names, guint n_names, gboolean from_end)
{
  for (gsize index = 0, length = 0;; index++)
    {
      for (guint i = 0; i < n_names; i++)
        if (index + 1 >= names[i].length
            || get_character (names[i], index, from_end) != get_character (names[0], index, from_end))
          return length;
      if (strchr ("/_-, ", get_character (names[0], index, from_end)) != NULL)
        length = index + 1;
    }
}

void
wg_remove_common_words (WgSpan *names, guint n_names)
{
  for (int from_end = FALSE; from_end <= TRUE && n_names > 1; from_end++)
    {
      gsize length = measure_common_words (names, n_names, from_end);

      for (guint i = 0; i < n_names; i++)
        names[i] = (WgSpan){ names[i].text + (from_end ? 0 : length), names[i].length - length };
    }
}
