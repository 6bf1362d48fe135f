//! What reading a file gives: the cases, and an account of everything else in it.

use rowcall_core::{Case, Language, Say, say};
use serde::{Deserialize, Serialize};

use crate::{ColumnRole, DataTable};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub cases: Vec<Case>,
    pub tables: Vec<Table>,
    pub skipped: Vec<Skipped>,
    pub notes: Vec<Note>,
    /// The tabs whose columns the cases name as `{{column}}`.
    #[serde(skip)]
    pub data: Vec<DataTable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub tab: Option<String>,
    /// 1-based; 0 when the table has no header.
    pub header_row: u32,
    pub columns: Vec<Column>,
    /// How many cases were read from it.
    pub cases: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub letter: String,
    /// Unique within the table: a blank header is the letter in brackets, and a repeated one gets ` (2)`.
    pub header: String,
    /// The first few different values, shortened.
    pub samples: Vec<String>,
    pub role: ColumnRole,
}

/// A tab or a run of rows that gave no case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    pub tab: Option<String>,
    /// Absent when the whole tab was skipped.
    pub rows: Option<Rows>,
    pub reason: SkipReason,
    /// How the first of the rows begins.
    pub text: String,
}

/// 1-based and inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    pub first: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    EmptyTab,
    HiddenTab,
    ExcludedTab,
    NoHeader,
    BugList,
    OutsideTable,
    Section,
    Padding,
    Remark,
    NoCaseText,
}

/// Something about the sheet that its user should know. Cases are named by their index in [`Sheet::cases`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    /// These cases say the same thing. All are kept.
    DuplicateCases { cases: Vec<usize> },
    /// One tab uses an id for several cases.
    RepeatedId { id: String, cases: Vec<usize> },
    /// A `※` or `*` line outside the cases, such as "※ Run as admin unless stated".
    Remark { tab: Option<String>, cell: String, text: String },
    /// A cell of a case shows an error such as `#REF!`, or is a formula that was never calculated.
    BrokenCell { tab: Option<String>, cell: String },
    /// Words or a whole cell are struck out in a case that still stands, and were left out of it.
    StruckText { tab: Option<String>, cell: String },
    /// The file is an XLSB workbook, whose hidden rows, struck text and number formats are not read.
    ValuesOnly,
    /// A correction names a column that the sheet no longer has.
    UnusedChoice { tab: Option<String>, header: String },
}

impl Say for SkipReason {
    fn say(&self, language: Language) -> String {
        let (korean, english) = match self {
            Self::EmptyTab => ("빈 탭", "Empty tab"),
            Self::HiddenTab => ("숨긴 탭", "Hidden tab"),
            Self::ExcludedTab => ("직접 제외한 탭", "Left out by you"),
            Self::NoHeader => ("절차나 기대 결과 머리글이 없음", "No header for steps or expected results"),
            Self::BugList => ("결함 목록", "A list of bugs"),
            Self::OutsideTable => ("표 밖의 제목이나 설명", "A title or text outside the table"),
            Self::Section => ("구역 제목 (분류로 사용)", "A section heading, used as a category"),
            Self::Padding => ("번호나 결과만 있는 빈 행", "Holds only a number or a result"),
            Self::Remark => ("주석이나 합계", "A footnote or a total"),
            Self::NoCaseText => ("제목, 절차, 기대 결과가 모두 없음", "Has no title, steps or expected result"),
        };
        language.pick(korean, english).to_owned()
    }
}

impl Say for Note {
    fn say(&self, language: Language) -> String {
        let place = |tab: &Option<String>, at: &str| tab.as_ref().map_or(at.to_owned(), |tab| format!("{tab}!{at}"));
        match self {
            Self::DuplicateCases { cases } => {
                let count = cases.len();
                say!(language, "내용이 같은 케이스가 {count}건 있습니다.", "{count} cases say the same thing.")
            }
            Self::RepeatedId { id, cases } => {
                let count = cases.len();
                say!(language, "케이스 {count}건의 ID가 {id}입니다.", "{count} cases have the id {id}.")
            }
            Self::Remark { tab, cell, text } => format!("{}: {text}", place(tab, cell)),
            Self::BrokenCell { tab, cell } => {
                let place = place(tab, cell);
                say!(
                    language,
                    "{place} 셀의 수식에 값이 없습니다. 스프레드시트에서 고친 뒤 다시 저장하세요.",
                    "The formula in {place} has no value. Fix it in your spreadsheet and save again."
                )
            }
            Self::StruckText { tab, cell } => {
                let place = place(tab, cell);
                say!(
                    language,
                    "{place} 셀에서 취소선이 그어진 글은 뺐습니다.",
                    "Struck-out text in {place} was left out."
                )
            }
            Self::ValuesOnly => say!(
                language,
                "XLSB 파일에서는 숨긴 행, 취소선, 숫자 서식을 읽지 못합니다. 이를 쓴 시트라면 XLSX로 저장해서 가져오세요.",
                "Hidden rows, struck text and number formats are not read from XLSB. If the sheet has any, save it as XLSX."
            ),
            Self::UnusedChoice { tab, header } => {
                let place = place(tab, header);
                say!(
                    language,
                    "직접 지정한 열 {place}이(가) 시트에 없습니다. 열 지정을 확인하세요.",
                    "The column {place} that you mapped is not in the sheet. Check the mapping."
                )
            }
        }
    }
}
