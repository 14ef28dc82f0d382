//! Keeps other web sites from using the board through a visitor's browser.

use std::net::IpAddr;

use crate::lobby::{Refusal, refuse};

pub fn is_every_address(host: &str) -> bool {
    matches!(host, "0.0.0.0" | "::" | "")
}

pub fn machine_name() -> String {
    cfg_select! {
        unix => rustix::system::uname().nodename().to_string_lossy().into_owned(),
        _ => std::env::var("COMPUTERNAME").unwrap_or_else(|_| "localhost".to_owned()),
    }
}

pub struct Guards {
    is_everywhere: bool,
    names: Vec<String>,
}

/// The name or address in a `Host`, without its port and brackets.
fn name_in(host: &str) -> Option<&str> {
    let is_port =
        |port: &str| (1..=5).contains(&port.len()) && port.bytes().all(|byte| byte.is_ascii_digit());
    let name = host.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(host, |(name, _)| name);
    match name.strip_prefix('[') {
        Some(address) => address.strip_suffix(']'),
        None => Some(name).filter(|name| !name.is_empty() && !name.contains(':')),
    }
}

impl Guards {
    pub fn new(host: &str, more: &[String]) -> Self {
        let is_everywhere = is_every_address(host);
        let own = if is_everywhere {
            vec![machine_name(), machine_name() + ".local"]
        } else {
            vec![host.to_owned()]
        };
        let given = own.iter().chain(more).map(String::as_str);
        let names = ["localhost", "127.0.0.1", "::1"].into_iter().chain(given).map(str::to_owned).collect();
        Self { is_everywhere, names }
    }

    /// Checks the values of a request's `Host` and `Origin` headers.
    pub fn check(&self, hosts: &[&str], origins: &[&str]) -> Result<(), Refusal> {
        // Anybody can point a name at this machine, but an address is what it says.
        let is_ours = |name: &str| {
            self.names.iter().any(|own| own.eq_ignore_ascii_case(name))
                || self.is_everywhere && name.parse::<IpAddr>().is_ok()
        };
        if !matches!(hosts, [host] if name_in(host).is_some_and(is_ours)) {
            return Err(refuse!(
                403,
                "bad-host",
                "the board does not answer to that Host: allow it with --name",
                "棋盘不接受这个主机名：请用 --name 允许它"
            ));
        }
        let is_same = |origin: &&str| {
            let host = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
            host.is_some_and(|host| host.eq_ignore_ascii_case(hosts[0]))
        };
        if !origins.iter().all(is_same) {
            return Err(refuse!(
                403,
                "bad-origin",
                "the request comes from another site",
                "请求来自其他网站"
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_every_address_any_number_will_do_but_only_known_names() {
        let guards = Guards::new("0.0.0.0", &["Club.test".to_owned()]);
        for host in
            ["192.0.2.1:8420", "[2001:db8::1]:8420", "[::1]", "club.test", &machine_name().to_lowercase()]
        {
            assert!(guards.check(&[host], &[]).is_ok(), "{host}");
        }
        for hosts in
            [&["evil.test"][..], &["192.0.2.1.evil.test"], &["club.test", "evil.test"], &[], &["club.test:"]]
        {
            assert!(guards.check(hosts, &[]).is_err(), "{hosts:?}");
        }
    }
}
