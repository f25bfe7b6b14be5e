//! Two ggrs peers in one process, joined by a link that is late by a set number of ticks.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use ggrs::{
    Config, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState,
};

/// Two running sessions, each with the player of its own index, made from `builder`.
pub fn connect<T: Config<Address = usize>>(
    latency: u32,
    builder: impl Fn() -> SessionBuilder<T>,
) -> (Clock, [P2PSession<T>; 2]) {
    let (clock, sockets) = link(latency);
    let mut sessions = sockets.map(|socket| {
        let (local, remote) = (socket.peer, 1 - socket.peer);
        builder()
            // ggrs times out by the wall clock, which a busy machine must not trip.
            .with_disconnect_timeout(Duration::from_secs(3600))
            .add_player(PlayerType::Local, local)
            .and_then(|builder| builder.add_player(PlayerType::Remote(remote), remote))
            .and_then(|builder| builder.start_p2p_session(socket))
            .expect("the builder is for two players")
    });
    let is_running = |session: &P2PSession<T>| session.current_state() == SessionState::Running;
    while !sessions.iter().all(is_running) {
        sessions
            .iter_mut()
            .for_each(P2PSession::poll_remote_clients);
        clock.tick();
    }
    (clock, sessions)
}

/// The two ends of a link that delivers each message `latency` ticks after it was sent.
pub fn link(latency: u32) -> (Clock, [Socket; 2]) {
    let wire = Rc::new(RefCell::new(Wire::default()));
    let sockets = [0, 1].map(|peer| Socket {
        peer,
        latency,
        wire: Rc::clone(&wire),
    });
    (Clock(wire), sockets)
}

#[derive(Default)]
struct Wire {
    now: u32,
    /// For each peer, the messages on their way to it, with the tick on which each arrives.
    inboxes: [VecDeque<(u32, Message)>; 2],
}

/// The link's time, which passes only when it is told to.
pub struct Clock(Rc<RefCell<Wire>>);

impl Clock {
    /// Call it once a frame.
    pub fn tick(&self) {
        self.0.borrow_mut().now += 1;
    }
}

/// One end of a link. A peer's address is its index.
pub struct Socket {
    peer: usize,
    latency: u32,
    wire: Rc<RefCell<Wire>>,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        let mut wire = self.wire.borrow_mut();
        let arrival = wire.now + self.latency;
        wire.inboxes[peer].push_back((arrival, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Wire { now, inboxes } = &mut *self.wire.borrow_mut();
        let inbox = &mut inboxes[self.peer];
        let arrived = inbox.partition_point(|(arrival, _)| arrival <= now);
        let messages = inbox.drain(..arrived);
        messages
            .map(|(_, message)| (1 - self.peer, message))
            .collect()
    }
}
