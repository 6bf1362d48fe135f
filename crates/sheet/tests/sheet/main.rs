mod corrections;
mod drawing;
mod files;
mod google;
mod identity;
mod layouts;
mod limits;
mod properties;
