//! All that the transport asks of the system.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Receiver};

use socket2::{Domain, Type};

/// Holds what arrives during a long frame, or beside a flood. The system may grant less.
const RECEIVE_BUFFER: usize = 2 << 20;

/// Where sockets, addresses and secrets come from.
pub trait Network: Send + Sync {
    /// A socket on `port` of one of this machine's addresses, or of them all. Port 0 is any free one.
    fn bind(&self, ip: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>>;

    /// Starts looking up a host's name.
    fn resolve(&self, name: &str, port: u16) -> Receiver<io::Result<Vec<SocketAddr>>>;

    /// Bytes that nobody can guess.
    fn secret(&self) -> io::Result<[u8; 32]>;
}

/// Sends and receives datagrams, and never waits.
pub trait Socket: Send {
    /// A datagram that cannot be sent is lost, as any may be.
    fn send(&self, datagram: &[u8], to: SocketAddr);

    /// Puts the next datagram into `buffer`, and gives its length and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;

    /// The port that it is bound to.
    fn port(&self) -> u16;

    /// The address of this machine that faces `peer`.
    fn ip_facing(&self, peer: SocketAddr) -> Option<IpAddr>;
}

/// The system's own network.
#[derive(Debug, Clone, Copy, Default)]
pub struct Udp;

/// One socket for each family, as not every system lets one serve both.
struct Sockets(Vec<(UdpSocket, SocketAddr)>);

fn open(address: SocketAddr) -> io::Result<(UdpSocket, SocketAddr)> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() { socket.set_only_v6(true) } else { socket.set_broadcast(true) }?;
    socket.set_nonblocking(true)?;
    let _ = socket.set_recv_buffer_size(RECEIVE_BUFFER);
    socket.bind(&address.into())?;
    let socket = UdpSocket::from(socket);
    socket.local_addr().map(|bound| (socket, bound))
}

impl Network for Udp {
    fn bind(&self, ip: Option<IpAddr>, port: u16) -> io::Result<Box<dyn Socket>> {
        let mut sockets = vec![open((ip.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), port).into())?];
        if ip.is_none() {
            match open((Ipv6Addr::UNSPECIFIED, sockets[0].1.port()).into()) {
                Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
                // Any other fault means that the machine has no IPv6.
                socket => sockets.extend(socket),
            }
        }
        Ok(Box::new(Sockets(sockets)))
    }

    fn resolve(&self, name: &str, port: u16) -> Receiver<io::Result<Vec<SocketAddr>>> {
        let ((sender, answer), name) = (mpsc::channel(), name.to_owned());
        std::thread::spawn(move || sender.send((name, port).to_socket_addrs().map(Iterator::collect)));
        answer
    }

    fn secret(&self) -> io::Result<[u8; 32]> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(secret)
    }
}

impl Sockets {
    fn facing(&self, peer: SocketAddr) -> Option<&(UdpSocket, SocketAddr)> {
        self.0.iter().find(|(_, own)| own.is_ipv6() == peer.is_ipv6())
    }
}

impl Socket for Sockets {
    fn send(&self, datagram: &[u8], to: SocketAddr) {
        let _ = self.facing(to).map(|(socket, _)| socket.send_to(datagram, to));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // They take turns, so that a flood on one does not starve the other.
        self.0.rotate_left(1);
        self.0.iter().find_map(|(socket, _)| {
            loop {
                match socket.recv_from(buffer) {
                    // Windows reports here that something sent earlier found nobody.
                    Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                    received => return received.ok(),
                }
            }
        })
    }

    fn port(&self) -> u16 {
        self.0[0].1.port()
    }

    fn ip_facing(&self, peer: SocketAddr) -> Option<IpAddr> {
        // Connecting a datagram socket sends nothing, and chooses its address.
        let probe = UdpSocket::bind((self.facing(peer)?.1.ip(), 0)).ok()?;
        probe.connect(peer).and_then(|()| probe.local_addr()).ok().map(|address| address.ip())
    }
}
