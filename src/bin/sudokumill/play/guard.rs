//! Keeps other sites out. One may point its own name at this address, or have a browser send requests here.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const REFUSAL: &str = "sudokumill answers only its own page, at 127.0.0.1, localhost or [::1]. \
    To play from another machine, forward a port to this one, as `ssh -L` does.";

/// Any port will do, since a forwarded one may have another number.
pub async fn own_page_only(request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_loopback = host
        .parse::<Authority>()
        .is_ok_and(|authority| ["127.0.0.1", "localhost", "[::1]"].contains(&authority.host()));
    let is_from_itself =
        headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
    if !is_loopback || !is_from_itself {
        return (StatusCode::FORBIDDEN, REFUSAL).into_response();
    }
    let policy = "default-src 'self'; img-src data:; frame-ancestors 'none'";
    let guards = [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (guards, next.run(request).await).into_response()
}
