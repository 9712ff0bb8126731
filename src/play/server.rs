//! The server. It answers only its own page, on loopback, and serves no file from disk.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sudokumill::{Engine, fresh_seed};

use super::game::{Position, frames};
use super::puzzle::{Cells, Collection, Puzzle, Refusal};

const MAX_BODY: usize = 32 << 10;
/// The requests that are worked on at once.
const WORKERS: usize = 2;
/// The puzzles that one request to print gives.
const BOOKLET: usize = 240;

/// Pairs each of the page's files with its path.
macro_rules! assets {
    ($($name:literal),*) => { [$((concat!("/", $name), include_str!(concat!("page/", $name)))),*] };
}

const ASSETS: [(&str, &str); 10] = assets!(
    "index.html",
    "page.css",
    "main.js",
    "api.js",
    "board.js",
    "keypad.js",
    "play.js",
    "enter.js",
    "watch.js",
    "print.js"
);

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, collection: Collection, engine: Engine) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKERS)
        .build()?;
    runtime.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(collection, engine, port))
            .await
    })
}

#[derive(Deserialize)]
struct Wish {
    size: usize,
    difficulty: String,
}

#[derive(Deserialize)]
struct Pasted {
    size: usize,
    text: String,
}

type Shared = State<Arc<Collection>>;

fn routes(collection: Collection, engine: Engine, port: u16) -> Router {
    let page = ASSETS.into_iter().fold(Router::new(), |router, (path, contents)| {
        let (path, kind) = match path.rsplit_once('.') {
            Some((_, "html")) => ("/", "text/html; charset=utf-8"),
            Some((_, "css")) => (path, "text/css; charset=utf-8"),
            _ => (path, "text/javascript; charset=utf-8"),
        };
        router.route(path, get(([(header::CONTENT_TYPE, kind)], contents)))
    });
    let about_file = |State(file): Shared| {
        work(move || Ok(json!({ "name": file.name, "count": file.count(), "booklet": BOOKLET })))
    };
    let from_file = move |State(file): Shared, Path(position)| {
        work(move || file.get(engine, position).ok_or("The file has no such puzzle.".into()))
    };
    let booklet = move |State(file): Shared, Path(from)| {
        work(move || Ok(file.by_effort(engine, from).take(BOOKLET).collect::<Vec<_>>()))
    };
    page.route("/api/file", get(about_file))
        .route("/api/file/{position}", get(from_file))
        .route("/api/booklet/{from}", get(booklet))
        .route(
            "/api/new",
            post(move |Json(wish): Json<Wish>| {
                work(move || Puzzle::generate(engine, wish.size, &wish.difficulty, fresh_seed()))
            }),
        )
        .route(
            "/api/read",
            post(move |Json(pasted): Json<Pasted>| {
                work(move || Puzzle::of_text(engine, &pasted.text, pasted.size))
            }),
        )
        .route(
            "/api/grade",
            post(move |Json(cells): Json<Cells>| {
                work(move || Ok(Puzzle::of_grid(engine, &cells.grid()?)))
            }),
        )
        .route(
            "/api/steps",
            post(move |Json(cells): Json<Cells>| work(move || frames(engine, &cells.grid()?))),
        )
        .route(
            "/api/review",
            post(move |Json(position): Json<Position>| work(move || position.review(engine))),
        )
        .route(
            "/api/hint",
            post(move |Json(position): Json<Position>| work(move || position.hint(engine))),
        )
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(port, own_page_only))
        .with_state(Arc::new(collection))
}

/// Does a request's work off the thread that serves.
async fn work<T: Serialize + Send + 'static>(
    job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(job).await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(refusal)) => (StatusCode::UNPROCESSABLE_ENTITY, refusal).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Another site may point its own name at this address, or have a browser send requests here.
async fn own_page_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_own = |scheme: &str, value: &HeaderValue| {
        let ports = [format!(":{port}")].into_iter().chain((port == 80).then(String::new));
        ports.into_iter().any(|port| {
            ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}{port}"))
        })
    };
    let headers = request.headers();
    if !headers.get(header::HOST).is_some_and(|host| is_own("", host))
        || !headers.get(header::ORIGIN).is_none_or(|origin| is_own("http://", origin))
    {
        return (StatusCode::FORBIDDEN, "This server answers only its own page.").into_response();
    }
    let guards = [
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'self'; img-src data:; frame-ancestors 'none'",
        ),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (guards, next.run(request).await).into_response()
}
