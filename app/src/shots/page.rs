//! The page that shows the pictures. It needs no server, and nothing from elsewhere.

use html_escape::encode_quoted_attribute as escaped;

use super::index::{MapEntry, Picture, Source};

const TEMPLATE: &str = include_str!("page.html");

pub fn to_html(sources: &[Source]) -> String {
    TEMPLATE.replace("<!-- sources -->", &sources.iter().map(source).collect::<String>())
}

fn source(Source { name, error, maps }: &Source) -> String {
    let (error, maps) = (fault("error", error), maps.iter().map(map).collect::<String>());
    format!("<section>\n<h2>{}</h2>\n{error}<div class=\"maps\">\n{maps}</div>\n</section>\n", escaped(name))
}

fn map(MapEntry { name, title, error, warning, pictures }: &MapEntry) -> String {
    let heading = escaped(if title.is_empty() { name } else { title });
    let picture = |Picture { file, camera }: &Picture| {
        let (file, kind) = (escaped(file), camera.kind);
        format!("<a href=\"{file}\"><img src=\"{file}\" alt=\"{heading}: {kind}\" loading=\"lazy\"></a>\n")
    };
    format!(
        "<article>\n<h3>{heading} <code>{}</code></h3>\n{}{}<div class=\"pictures\">\n{}</div>\n</article>\n",
        escaped(name),
        fault("error", error),
        fault("warning", warning),
        pictures.iter().map(picture).collect::<String>(),
    )
}

fn fault(class: &str, text: &Option<String>) -> String {
    text.iter().map(|text| format!("<p class=\"{class}\">{}</p>\n", escaped(text))).collect()
}
