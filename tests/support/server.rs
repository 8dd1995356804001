//! A scripted HTTP server on loopback that remembers what it was sent, and can misbehave below the level of HTTP.

use std::{
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use serde_json::Value;

#[derive(Debug, Clone)]
pub struct Received {
    /// With the query string.
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: String,
}

impl Received {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or(Value::Null)
    }
}

pub enum Response {
    Whole {
        status: u16,
        headers: Vec<(String, String)>,
        body: Vec<u8>,
    },
    /// A stream of events. The data of each is sent as soon as the iterator gives it.
    Events(Box<dyn Iterator<Item = String>>),
    /// Closes the connection without a word.
    Reset,
    /// Says nothing until the client gives up.
    Stall,
    /// A 200 whose body goes on until the client gives up.
    Endless,
}

impl Response {
    pub fn new(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::Whole { status, headers: vec![("Content-Type".into(), content_type.into())], body: body.into() }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::new(status, "application/json", body.to_string())
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        if let Self::Whole { headers, .. } = &mut self {
            headers.push((name.into(), value.into()));
        }
        self
    }
}

pub struct Server {
    /// `http://127.0.0.1:PORT`
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
    stopped: Arc<AtomicBool>,
}

impl Server {
    pub fn start(answer: impl Fn(&Received) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { url, received: Arc::default(), stopped: Arc::default() };
        let (answer, received, stopped) = (Arc::new(answer), server.received.clone(), server.stopped.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten().take_while(|_| !stopped.load(Ordering::SeqCst)) {
                let (answer, received) = (answer.clone(), received.clone());
                thread::spawn(move || {
                    let request = read_request(&mut stream)?;
                    received.lock().unwrap().push(request.clone());
                    write_response(&mut stream, answer(&request)).ok()
                });
            }
        });
        server
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // Wakes the listener so that it sees the flag.
        let _ = TcpStream::connect(self.url.trim_start_matches("http://"));
    }
}

fn read_request(stream: &mut TcpStream) -> Option<Received> {
    let mut bytes = Vec::new();
    let mut chunk = [0; 16384];
    loop {
        let count = stream.read(&mut chunk).ok().filter(|&count| count > 0)?;
        bytes.extend_from_slice(&chunk[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(body_start) = parsed.parse(&bytes).ok()? else { continue };
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let headers = parsed.headers.iter().map(|header| (header.name.to_owned(), text(header.value))).collect();
        let request = Received { path: parsed.path?.to_owned(), headers, body: text(&bytes[body_start..]) };
        if bytes.len() - body_start >= request.header("content-length").map_or(0, |length| length.parse().unwrap()) {
            return Some(request);
        }
    }
}

fn write_response(stream: &mut TcpStream, response: Response) -> std::io::Result<()> {
    match response {
        Response::Whole { status, headers, body } => {
            let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
            let head =
                format!("HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            stream.write_all(&[head.into_bytes(), body].concat())
        }
        Response::Events(mut events) => {
            stream.set_nodelay(true)?;
            stream.write_all(b"HTTP/1.1 200 X\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n")?;
            events.try_for_each(|data| stream.write_all(format!("data: {data}\n\n").as_bytes()))
        }
        Response::Reset => Ok(()),
        Response::Stall => {
            stream.set_read_timeout(Some(Duration::from_secs(120)))?;
            stream.read(&mut [0]).map(drop)
        }
        Response::Endless => {
            stream.write_all(b"HTTP/1.1 200 X\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n")?;
            (0..4096).try_for_each(|_| stream.write_all(&[b' '; 65536]))
        }
    }
}
