//! The address rule: a page from outside must not lead the reader into the user's own network.

use std::{
    collections::HashSet,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Mutex,
};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use sourcier_types::{Cause, Failure, Result, Unpoisoned, message};
use tokio::net::lookup_host;
use url::{Host, Origin, Url};

/// The places that the rule does not apply to.
pub struct Exemptions {
    origins: Vec<Origin>,
    /// With a port where the user gave one.
    hosts: Vec<Url>,
}

impl Exemptions {
    /// An entry that is no address exempts nothing.
    pub fn new(provider_origins: &[String], allowed_hosts: &[String]) -> Self {
        let host = |typed: &str| match typed.parse::<Ipv6Addr>() {
            Ok(address) => Url::parse(&format!("http://[{address}]")),
            Err(_) if typed.contains("://") => Url::parse(typed),
            Err(_) => Url::parse(&format!("http://{typed}")),
        };
        Self {
            origins: provider_origins.iter().filter_map(|url| Url::parse(url).ok()).map(|url| url.origin()).collect(),
            hosts: allowed_hosts.iter().filter_map(|typed| host(typed.trim()).ok()).collect(),
        }
    }

    pub fn cover(&self, url: &Url) -> bool {
        let names = |allowed: &Url| {
            allowed.host() == url.host() && allowed.port().is_none_or(|port| Some(port) == url.port_or_known_default())
        };
        self.origins.contains(&url.origin()) || self.hosts.iter().any(names)
    }
}

/// Checks an address before it is requested, and again as the client's resolver, so that a name cannot answer the
/// check with one address and the connection with another.
#[derive(Default)]
pub struct Guard {
    /// The names of pages. Any other name that the client resolves is the system proxy's, which may well be private.
    targets: Mutex<HashSet<String>>,
}

impl Guard {
    pub async fn admit(&self, url: &Url) -> Result<()> {
        let name = url.host_str().unwrap_or_default();
        if is_local_on_its_face(url) {
            return Err(refusal(name));
        }
        if url.domain().is_some() {
            // Behind a proxy this is the only check. There, public names may be known to the proxy alone.
            if let Ok(addresses) = lookup_host((name, 0)).await {
                check(name, &addresses.collect::<Vec<_>>())?;
            }
            self.targets.locked().insert(name.to_owned());
        }
        Ok(())
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let name = name.as_str().to_owned();
        let is_target = self.targets.locked().contains(&name);
        Box::pin(resolve(name, is_target))
    }
}

async fn resolve(name: String, is_target: bool) -> Result<Addrs, Box<dyn std::error::Error + Send + Sync>> {
    let addresses: Vec<SocketAddr> = lookup_host((name.as_str(), 0)).await?.collect();
    if is_target {
        check(&name, &addresses)?;
    }
    Ok(Box::new(addresses.into_iter()))
}

fn check(name: &str, addresses: &[SocketAddr]) -> Result<()> {
    if addresses.iter().all(|address| is_public(address.ip())) { Ok(()) } else { Err(refusal(name)) }
}

fn refusal(host: &str) -> Failure {
    let message = message!(private_host, host);
    Failure::worded(Cause::AddressNotAllowed, message)
}

fn is_local_on_its_face(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => !is_public(address.into()),
        Some(Host::Ipv6(address)) => !is_public(address.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.')
                || [".localhost", ".local", ".internal", ".home.arpa"].iter().any(|end| name.ends_with(end))
        }
        None => true,
    }
}

fn is_public(address: IpAddr) -> bool {
    let embedded = |high: u16, low: u16| is_public(Ipv4Addr::from((u32::from(high) << 16) | u32::from(low)).into());
    match address {
        IpAddr::V4(address) => !matches!(
            address.octets(),
            [0 | 10 | 127 | 224..=255, ..]
                | [100, 64..=127, ..]
                | [169, 254, ..]
                | [172, 16..=31, ..]
                | [192, 168, ..]
                | [192, 0, 0, _]
        ),
        IpAddr::V6(address) => match address.segments() {
            // IPv4-mapped, NAT64 and 6to4 addresses lead where the IPv4 address inside them does.
            [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                embedded(high, low)
            }
            // Teredo tunnels.
            [0x2001, 0, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(host: &str) -> Url {
        Url::parse(&format!("http://{host}/")).unwrap()
    }

    #[test]
    fn private_addresses_are_known_in_every_spelling() {
        let private = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 \
            224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fd00::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] \
            [64:ff9b::7f00:1] [64:ff9b:1::1] [2002:c0a8:101::] localhost LOCALHOST. app.localhost nas printer.local";
        for host in private.split(' ') {
            assert!(is_local_on_its_face(&url(host)), "{host}");
        }
        for host in "203.0.113.7 172.32.0.1 100.128.0.1 [2001:db8::1] [64:ff9b::cb00:7107] example.org".split(' ') {
            assert!(!is_local_on_its_face(&url(host)), "{host}");
        }
    }

    #[test]
    fn one_private_address_among_a_names_answers_refuses_it() {
        let addresses: [SocketAddr; 2] = ["203.0.113.7:0".parse().unwrap(), "10.0.0.1:0".parse().unwrap()];
        assert_eq!(check("example.org", &addresses[..1]), Ok(()));
        assert_eq!(check("example.org", &addresses).unwrap_err().code, Cause::AddressNotAllowed);
    }

    #[tokio::test]
    async fn the_resolver_refuses_a_private_page_but_not_a_private_proxy() {
        let guard = Guard::default();
        assert!(guard.resolve("localhost".parse().unwrap()).await.is_ok());
        guard.targets.locked().insert("localhost".into());
        assert!(guard.resolve("localhost".parse().unwrap()).await.is_err_and(|error| error.is::<Failure>()));
    }

    #[test]
    fn a_provider_is_exempt_at_its_own_origin_only() {
        let exemptions =
            Exemptions::new(&["http://10.0.0.1:8080/v1".into()], &[" Wiki.local ".into(), "nas:81".into()]);
        let hosts = ["10.0.0.1:8080", "10.0.0.1:8081", "wiki.local:9", "a.wiki.local", "nas:81", "nas"];
        assert_eq!(hosts.map(|host| exemptions.cover(&url(host))), [true, false, true, false, true, false]);
        assert!(!exemptions.cover(&Url::parse("https://10.0.0.1:8080/").unwrap()));
    }
}
