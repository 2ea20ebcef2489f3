"""What this computer itself does to hinder play, each in one line for the player."""

from p2phearts.system import sockets

NO_NETWORK = "This computer has no network. Connect it to the Wi-Fi to play with friends."
LOCAL_NETWORK = (
    "macOS denies the local network. Allow it in System Settings > Privacy & Security > Local Network."
)
PERHAPS_LOCAL_NETWORK = (
    "Either that computer is off, or macOS denies the local network: "
    "see System Settings > Privacy & Security > Local Network."
)
SHUT_OUT = "This computer's firewall keeps friends and phones out. `p2phearts doctor` says what to do."
FIREWALL = "This computer's firewall or VPN blocks the game. `p2phearts doctor` says what to do."
ALLOWED = "This computer now lets the game use the network."


def of_call(error: BaseException | None) -> str:
    """Nothing, if the fault may lie with the other end."""
    if sockets.is_out_of_handles(error):
        return sockets.OUT_OF_HANDLES
    return FIREWALL if sockets.is_forbidden(error) else ""


def of_broadcast(error: BaseException | None) -> str:
    """A broadcast needs nobody to answer for it, so "no route to host" can only be a denial."""
    return LOCAL_NETWORK if sockets.may_lack_local_network(error) else of_call(error)
