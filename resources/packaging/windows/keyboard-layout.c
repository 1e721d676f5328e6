/* A US keyboard layout DLL for the tests. GDK reads its character tables from one, and wine 8 has none. */
#include <windows.h>

/* The member order and sizes of these structures are the ABI of KbdLayerDescriptor. */
typedef struct
{
  BYTE virtual_key, modifier_mask;
} ModifierKey;
typedef struct
{
  const ModifierKey *keys;
  WORD maximum_mask;
  BYTE level_by_mask[8];
} ModifierTable;
typedef struct
{
  BYTE virtual_key, uses_caps_lock;
  WCHAR characters[2];
} CharacterKey;
typedef struct
{
  const CharacterKey *keys;
  BYTE level_count, entry_size;
} CharacterTable;
typedef struct
{
  const ModifierTable *modifiers;
  const CharacterTable *characters;
  const void *unused[11];
} Layout;

enum
{
  INVALID_LEVEL = 15
};

static const ModifierKey modifier_keys[] = { { VK_SHIFT, 1 }, { VK_CONTROL, 2 }, { VK_MENU, 4 }, { 0 } };
static const ModifierTable modifier_table = { modifier_keys, 7, { 0, 1, [2 ... 7] = INVALID_LEVEL } };
static const CharacterKey punctuation_keys[] = {
  { VK_OEM_1, 0, L";:" },
  { VK_OEM_2, 0, L"/?" },
  { VK_OEM_3, 0, L"`~" },
  { VK_OEM_4, 0, L"[{" },
  { VK_OEM_5, 0, L"\\|" },
  { VK_OEM_6, 0, L"]}" },
  { VK_OEM_7, 0, L"'\"" },
  { VK_OEM_PLUS, 0, L"=+" },
  { VK_OEM_COMMA, 0, L",<" },
  { VK_OEM_MINUS, 0, L"-_" },
  { VK_OEM_PERIOD, 0, L".>" },
  { VK_SPACE, 0, L"  " },
  { 0 },
};
static CharacterKey alphanumeric_keys[26 + 10 + 1];
static const CharacterTable character_tables[] = {
  { alphanumeric_keys, 2, sizeof (CharacterKey) },
  { punctuation_keys, 2, sizeof (CharacterKey) },
  { 0 },
};
static const Layout layout = { &modifier_table, character_tables };

__declspec(dllexport) const Layout *KbdLayerDescriptor (void);

const Layout *
KbdLayerDescriptor (void)
{
  for (int index = 0; index < 26; index++)
    alphanumeric_keys[index] = (CharacterKey){ 'A' + index, 1, { 'a' + index, 'A' + index } };
  for (int index = 0; index < 10; index++)
    alphanumeric_keys[26 + index] = (CharacterKey){ '0' + index, 0, { '0' + index, ")!@#$%^&*("[index] } };
  return &layout;
}
