//! The network's console variables.

temblor_console::variables! {
    MAXPLAYERS "maxplayers" = "1", Guarded, "The number of player slots from the next new game on, up to 16. More than 1 opens a port.";
    PORT "port" = "26000", Guarded, "The UDP port that a server opens, and that connect and slist try; 0 opens any free one.";
    NET_IP "net_ip" = "", Guarded, "The one address that a server listens on, as -ip gives it; empty is all of them.";
    NET_MESSAGETIMEOUT "net_messagetimeout" = "60", Guarded, "Seconds of silence after which a connection is given up.";
    NET_EXTENSIONS "net_extensions" = "2", Guarded, "What connect offers a server: 0 nothing, 1 ProQuake's precise aim, 2 also Temblor's prediction and deltas.";
    SV_PASSWORD "sv_password" = "", Guarded, "What players need to join your server; empty lets anybody in.";
    PASSWORD "password" = "", Guarded, "The password of the Temblor server that you join.";
    PQ_PASSWORD "pq_password" = "0", Guarded, "The password of the ProQuake server that you join, which is a number.";
}
