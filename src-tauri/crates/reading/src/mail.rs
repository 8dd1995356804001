//! Mail, as EML or as Outlook saves it, with its attachments.

use chrono::NaiveDate;
use mail_parser::{Address, MessageParser, MimeHeaders, PartType};
use msg_parser::{Outlook, Person};
use sourcier_types::{Result, message, source::Document};

use crate::{
    damaged,
    format::{Format, Input, Signature},
    html, parse_date, plain, unparsable,
    writer::{self, Writer},
};

pub const FORMAT: Format = Format {
    name: Some("EML"),
    extensions: &["eml"],
    media_types: &["message/rfc822"],
    signature: Signature::None,
    read: |input| write(of_eml(&input.bytes)?, input),
};

pub const OUTLOOK: Format = Format {
    name: Some("MSG"),
    extensions: &["msg"],
    media_types: &[],
    signature: Signature::Always(|bytes| bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])),
    read: |input| write(of_outlook(&input.bytes)?, input),
};

struct Mail {
    subject: String,
    from: Vec<String>,
    to: Vec<String>,
    sent: Option<NaiveDate>,
    html: Option<String>,
    text: String,
    attachments: Vec<(String, Vec<u8>)>,
}

fn of_eml(bytes: &[u8]) -> Result<Mail> {
    let mail = MessageParser::default().parse(bytes).ok_or_else(|| damaged(message!(damage_no_sense)))?;
    let names = |people: Option<&Address>| {
        people
            .iter()
            .flat_map(|people| people.iter())
            .filter_map(|person| person.name().or(person.address()))
            .map(str::to_owned)
            .collect()
    };
    // A picture that the message itself shows is a logo or a signature.
    let attached = mail.attachments().filter(|part| {
        part.content_id().is_none() || part.content_disposition().is_some_and(|how| how.is_attachment())
    });
    let attachments = attached.map(|part| {
        let name = part.message().map(|inner| format!("{}.eml", inner.subject().unwrap_or_default()));
        (name.unwrap_or_else(|| part.attachment_name().unwrap_or_default().to_owned()), part.contents().to_vec())
    });
    let html = mail
        .html_bodies()
        .filter_map(|part| if let PartType::Html(html) = &part.body { Some(html.as_ref()) } else { None });
    Ok(Mail {
        subject: mail.subject().unwrap_or_default().to_owned(),
        from: names(mail.from()),
        to: names(mail.to()),
        sent: mail.date().and_then(|at| NaiveDate::from_ymd_opt(at.year.into(), at.month.into(), at.day.into())),
        html: Some(html.collect::<String>()).filter(|html| !html.is_empty()),
        text: (0..mail.text_body_count()).filter_map(|part| mail.body_text(part)).collect::<Vec<_>>().join("\n\n"),
        attachments: attachments.collect(),
    })
}

fn of_outlook(bytes: &[u8]) -> Result<Mail> {
    let mail = Outlook::from_slice(bytes).map_err(unparsable)?;
    let name = |person: &Person| if person.name.is_empty() { person.email.clone() } else { person.name.clone() };
    let attachments =
        mail.attachments.iter().filter(|part| part.content_id.is_empty() || !part.mime_tag.starts_with("image/"));
    let attachments = attachments.map(|part| {
        let name =
            [&part.long_file_name, &part.file_name, &part.display_name].into_iter().find(|name| !name.is_empty());
        (name.cloned().unwrap_or_default(), part.payload_bytes.clone())
    });
    Ok(Mail {
        from: vec![name(&mail.sender)],
        to: mail.to.iter().map(name).collect(),
        sent: parse_date(&mail.headers.date).or_else(|| parse_date(&mail.client_submit_time)),
        // Outlook keeps a plain copy of every body, and the library reads only that one reliably.
        html: None,
        attachments: attachments.collect(),
        subject: mail.subject,
        text: mail.body,
    })
}

fn write(mail: Mail, input: &Input) -> Result<Document> {
    let mut writer = Writer::default();
    writer.heading(1, &mail.subject);
    let fields = [("From", mail.from.join(", ")), ("To", mail.to.join(", "))];
    let filled = fields.iter().filter(|(_, people)| !people.is_empty());
    writer.paragraph(&filled.map(|(field, people)| format!("{field}: {people}\n")).collect::<String>());
    match &mail.html {
        Some(body) => html::write_whole(body, &mut writer)?,
        None => writer.append(plain::read(&writer::clean(&mail.text))),
    }
    for (name, bytes) in mail.attachments {
        writer.embed(&name, input.read_inner(&name, bytes));
    }
    let authors = mail.from.iter().map(|name| writer::label(name)).filter(|name| !name.is_empty()).collect();
    Ok(Document { title: writer::label(&mail.subject), authors, published: mail.sent, ..writer.finish() })
}
