//! A teacher's Markdown as HTML that is safe to show: raw HTML stays text, and nothing is loaded from elsewhere.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

/// The page's own headings take the levels above.
const HEADING: HeadingLevel = HeadingLevel::H4;

/// An introduction, a prompt or a hint as HTML. An image becomes a link to it, and a link that is neither to the
/// web nor to a mail address becomes its text.
pub fn prose_html(markdown: &str) -> String {
    let mut open_links = Vec::new();
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events = parser.filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            Some(Event::Start(Tag::Heading { level: HEADING, id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HEADING))),
        Event::Start(Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id }) => {
            let is_kept = is_safe(&dest_url);
            open_links.push(is_kept);
            is_kept.then_some(Event::Start(Tag::Link { link_type, dest_url, title, id }))
        }
        Event::End(TagEnd::Link | TagEnd::Image) => open_links.pop()?.then_some(Event::End(TagEnd::Link)),
        other => Some(other),
    });
    let mut written = String::new();
    html::push_html(&mut written, events);
    // Every other `<` has been escaped. A link must not take the student away from an answer.
    written.replace("<a href=", "<a target=\"_blank\" rel=\"noreferrer\" href=")
}

fn is_safe(address: &str) -> bool {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains(['/', '?', '#']));
    scheme.is_none_or(|scheme| ["http", "https", "mailto"].iter().any(|known| scheme.eq_ignore_ascii_case(known)))
}
