// Package i18n looks up the text of pages and errors in Italian and English.
package i18n

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/hashicorp/golang-lru/v2/simplelru"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/damiera/damiera/templates/locales"
)

// Language is a language of the site. The zero value is English.
type Language uint8

// The languages of the site.
const (
	English Language = iota
	Italian
)

var (
	tags    = []language.Tag{English: language.English, Italian: language.Italian}
	matcher = language.NewMatcher(tags)
)

// Match returns the language asked for by the first preference that names one
// of ours. A preference is a tag or a whole Accept-Language header.
func Match(preferences ...string) Language {
	for _, preference := range preferences {
		if found := matchOne(preference); found.ours {
			return found.language
		}
	}
	return English
}

type match struct {
	language Language
	ours     bool
}

const maxRememberedMatches, maxRememberedLength = 256, 200

// matches spares a full hall the parsing of the same few headers. As an
// interface, the cache is not compiled again in each package that imports this one.
var matches = func() simplelru.LRUCache[string, match] {
	cache, _ := lru.New[string, match](maxRememberedMatches) // Only a size below 1 fails.
	return cache
}()

func matchOne(preference string) match {
	found, known := matches.Get(preference)
	if known {
		return found
	}
	if wanted, _, err := language.ParseAcceptLanguage(preference); err == nil && len(wanted) > 0 {
		_, index, confidence := matcher.Match(wanted...)
		found = match{Language(index), confidence > language.Low}
	}
	if len(preference) <= maxRememberedLength {
		matches.Add(strings.Clone(preference), found)
	}
	return found
}

// Tag is "en" or "it".
func (l Language) Tag() string { return tags[l].String() }

// DecimalComma reports whether the language writes a half as 0,5.
func (l Language) DecimalComma() bool { return l == Italian }

// Decimal gives a number that Go has formatted the language's decimal mark.
func (l Language) Decimal(digits string) string {
	if l.DecimalComma() {
		return strings.Replace(digits, ".", ",", 1)
	}
	return digits
}

// T returns the text under key. The arguments are name, value pairs for its
// placeholders, and "Count" also selects the plural form. A value with a
// Message method is translated too. An unknown key comes back as it is.
func (l Language) T(key string, args ...any) string {
	c := catalogues()[l]
	message, known := c.messages[key]
	if !known {
		return key
	}
	if message.One == "" && !strings.Contains(message.Other, "{{") {
		return message.Other
	}
	data := make(map[string]any, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		value := args[i+1]
		if nested, ok := value.(interface{ Message(Language) string }); ok {
			value = nested.Message(l)
		}
		data[fmt.Sprint(args[i])] = value
	}
	config := goi18n.LocalizeConfig{MessageID: key, TemplateData: data}
	if message.One != "" {
		config.PluralCount = data["Count"]
	}
	text, err := c.localizer.Localize(&config)
	if err != nil {
		return key
	}
	return text
}

// Has reports whether key has a text.
func (l Language) Has(key string) bool {
	_, known := catalogues()[l].messages[key]
	return known
}

// Messages returns the texts whose keys begin with prefix, placeholders
// unfilled, for page scripts. A singular form is under KEY.one. The map is shared.
func (l Language) Messages(prefix string) map[string]string {
	c := catalogues()[l]
	if known, found := c.byPrefix.Load(prefix); found {
		return known.(map[string]string)
	}
	texts := map[string]string{}
	defer c.byPrefix.Store(prefix, texts)
	for key, message := range c.messages {
		if !strings.HasPrefix(key, prefix) {
			continue
		}
		texts[key] = message.Other
		if message.One != "" {
			texts[key+".one"] = message.One
		}
	}
	return texts
}

type catalogue struct {
	messages  map[string]*goi18n.Message
	localizer *goi18n.Localizer
	byPrefix  *sync.Map
}

var catalogues = sync.OnceValue(func() []catalogue {
	loaded := make([]catalogue, len(tags))
	for l, tag := range tags {
		var err error
		if loaded[l], err = load(tag); err != nil {
			panic(err) // The files are embedded, so only a bad build gets here.
		}
	}
	return loaded
})

func load(tag language.Tag) (catalogue, error) {
	bundle := goi18n.NewBundle(tag)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	c := catalogue{messages: map[string]*goi18n.Message{}, localizer: goi18n.NewLocalizer(bundle, tag.String()), byPrefix: &sync.Map{}}
	paths, err := fs.Glob(locales.Files, tag.String()+"/*.toml")
	if err != nil {
		return c, err
	}
	for _, path := range paths {
		content, err := locales.Files.ReadFile(path)
		if err != nil {
			return c, err
		}
		// The library takes the language from the file's name.
		file, err := bundle.ParseMessageFileBytes(content, tag.String()+".toml")
		if err != nil {
			return c, fmt.Errorf("%s: %w", path, err)
		}
		for _, message := range file.Messages {
			c.messages[message.ID] = message
		}
	}
	return c, nil
}
